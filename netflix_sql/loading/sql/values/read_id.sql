-- An id as text, without the spaces around it. NULL if the field is empty or says "missing".
-- A data frame that once held a gap writes the id 196 as 196.0, which is the same id.
CREATE OR REPLACE TEMP MACRO read_id(field) AS
CASE
    WHEN field::VARCHAR LIKE '%.0' THEN regexp_replace(trim(field::VARCHAR), '^(\d+)\.0$', '\1')
    WHEN field::VARCHAR IN ('NULL', 'null', 'NaN', 'NA', 'N/A', '#N/A', '\N') THEN NULL
    ELSE nullif(trim(field::VARCHAR), '')
END
