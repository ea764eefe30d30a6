-- An ISO 8601 or Unix time, in UTC. NULL if the field is anything else.
-- The shape is checked first, because a cast reads a cut-off '2005-09-1' as the first of the
-- month and drops an offset such as +02:00. The commonest shapes come first.
CREATE OR REPLACE TEMP MACRO standard_time(field) AS
CASE
    WHEN typeof(field) = 'TIMESTAMP WITH TIME ZONE'
        THEN make_timestamp(epoch_us(try_cast(field AS TIMESTAMPTZ)))
    WHEN typeof(field) = 'DATE' OR typeof(field) LIKE 'TIMESTAMP%'
        THEN try_cast(field AS TIMESTAMP)
    WHEN typeof(field) != 'VARCHAR' THEN unix_time(try_cast(field AS DOUBLE))
    WHEN field::VARCHAR LIKE '____-__-__' THEN try_cast(field AS DATE)::TIMESTAMP
    WHEN field::VARCHAR LIKE '____-__-__ __:__:__' THEN try_cast(field AS TIMESTAMP)
    WHEN NOT contains(field::VARCHAR, '-') THEN unix_time(try_cast(field AS DOUBLE))
    WHEN regexp_full_match(field::VARCHAR, ' *\d{4}-\d\d-\d\d([ T]\d\d?:\d\d(:\d\d(\.\d+)?)?)? *')
        THEN try_cast(trim(field::VARCHAR) AS TIMESTAMP)
    WHEN
        regexp_full_match(
            field::VARCHAR, ' *\d{4}-\d\d-\d\d[ T]\d\d:[\d:.]+ ?(Z|UTC|GMT|[+-]\d\d(:?\d\d)?) *'
        )
        THEN make_timestamp(epoch_us(try_cast(
            regexp_replace(trim(field::VARCHAR), ' ([+Z-])', '\1') AS TIMESTAMPTZ
        )))
END
