-- The narrowest type that gives an id back unchanged. A cast alone would accept too much:
-- it reads '007' as 7, '3.5' as 4 and '1e3' as 1000.
CREATE OR REPLACE TEMP MACRO id_type(id) AS
CASE
    WHEN try_cast(id AS INTEGER)::VARCHAR = id THEN 'INTEGER'
    WHEN try_cast(id AS BIGINT)::VARCHAR = id THEN 'BIGINT'
    ELSE 'VARCHAR'
END
