-- The records of Parquet files, in their own types, with the columns numbered as in csv.sql.
SELECT
    filename,
    file_row_number + 1 AS record,
    ${columns}
FROM read_parquet(${files}, hive_partitioning = FALSE, union_by_name = TRUE)
