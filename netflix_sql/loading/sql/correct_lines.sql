-- Replace the line numbers that were counted without the empty lines by the true ones.
UPDATE temp.${table} AS listed
SET line = starts.line::BIGINT
FROM unnest(string_split(${starts}, ',')) WITH ORDINALITY AS starts (line, record)
WHERE listed.line = starts.record + ${skip}
