-- The dialect that DuckDB proposes for a sample of lines. The strict read will name bad lines.
SELECT
    sniffed.delimiter,
    sniffed.escape
FROM
    sniff_csv(${file}[1], quote = '"', comment = '', all_varchar = TRUE, ignore_errors = TRUE)
        AS sniffed
