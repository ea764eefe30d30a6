-- Replace the line numbers that were counted without the empty lines by the true ones.
UPDATE temp.${pairs} AS pairs
SET line = numbers.true_line
FROM
    read_csv(
        ${file},
        columns = { counted_line: 'BIGINT', true_line: 'BIGINT' },
        header = FALSE,
        auto_detect = FALSE,
        hive_partitioning = FALSE
    ) AS numbers
WHERE pairs.line = numbers.counted_line
