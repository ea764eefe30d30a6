-- Whether move_rows.sql fits in half of the memory.
SELECT 8 * count(*) < parse_formatted_bytes(current_setting('memory_limit')) / 2 AS fits
FROM train
