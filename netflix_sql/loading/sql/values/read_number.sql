-- A number with a decimal point or a decimal comma. NULL if the field is anything else.
CREATE OR REPLACE TEMP MACRO read_number(field) AS
coalesce(
    try_cast(field AS DOUBLE),
    try_cast(replace(trim(field::VARCHAR), ',', '.') AS DOUBLE)
)
