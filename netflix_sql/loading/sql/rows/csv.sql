-- The records of delimited files, as text. One row per line that is not empty.
-- Nothing is sniffed here, since the sniffer can take the first row for a header. With
-- null_padding and a NULL marker that no file holds, an empty field is '' and a missing one NULL.
SELECT
    *,
    filename,
    ${numbering} AS record
FROM read_csv(
    ${files},
    columns = ${columns},
    delim = ${delimiter},
    quote = ${quote},
    escape = ${escape},
    skip = ${skip},
    header = FALSE,
    auto_detect = FALSE,
    hive_partitioning = FALSE,
    compression = 'none',
    null_padding = TRUE,
    nullstr = chr(1),
    parallel = ${parallel},
    max_line_size = ${max_line_bytes},
    buffer_size = 2 * ${max_line_bytes}
)
