-- How a field becomes a value. These macros last only as long as the connection.

-- Whether a record holds nothing but spaces. Its first field nearly always settles that.
CREATE OR REPLACE TEMP MACRO is_blank(first_field, other_fields) AS
CASE
    WHEN first_field >= '!' THEN FALSE
    ELSE trim(concat(first_field, other_fields), ' ' || chr(9)) = ''
END;

-- The movie of a file named like mv_0000123.txt. DuckDB works it out once for many rows.
CREATE OR REPLACE TEMP MACRO movie_of(path) AS
regexp_extract(path, '(\d+)\.\w+$', 1)::INTEGER;

-- Text without the ' that our own CSV puts before what a spreadsheet would take for a formula.
CREATE OR REPLACE TEMP MACRO unguarded(text) AS
CASE WHEN text LIKE '''%' THEN regexp_replace(text, '^''(''*\s*[=+\-@])', '\1') ELSE text END;

-- A field as text, without the spaces around it. NULL if it is empty.
CREATE OR REPLACE TEMP MACRO read_cell(field) AS
unguarded(nullif(trim(field::VARCHAR), ''));

-- An id as text, without the spaces around it. NULL if the field is empty or says "missing".
-- A data frame that once held a gap writes the id 196 as 196.0, which is the same id.
CREATE OR REPLACE TEMP MACRO read_id(field) AS
CASE
    WHEN field::VARCHAR LIKE '%.0' THEN regexp_replace(trim(field::VARCHAR), '^(\d+)\.0$', '\1')
    WHEN field::VARCHAR IN ('NULL', 'null', 'NaN', 'NA', 'N/A', '#N/A', '\N') THEN NULL
    WHEN field::VARCHAR LIKE '%''%' THEN read_cell(field)
    ELSE nullif(trim(field::VARCHAR), '')
END;

-- The narrowest type that gives an id back unchanged. A cast alone would accept too much:
-- it reads '007' as 7, '3.5' as 4 and '1e3' as 1000.
CREATE OR REPLACE TEMP MACRO id_type(id) AS
CASE
    WHEN try_cast(id AS INTEGER)::VARCHAR = id THEN 'INTEGER'
    WHEN try_cast(id AS BIGINT)::VARCHAR = id THEN 'BIGINT'
    ELSE 'VARCHAR'
END;

-- Whether a field kept its meaning when it was cast to an id. Never NULL.
-- The first two cases spare nearly every row the cost of read_id.
CREATE OR REPLACE TEMP MACRO same_id(id, field) AS
CASE
    WHEN typeof(id) = 'VARCHAR' OR typeof(field) LIKE '%INT%' THEN id IS NOT NULL
    WHEN id::VARCHAR = field::VARCHAR THEN TRUE
    ELSE coalesce(id::VARCHAR = read_id(field), FALSE)
END;

-- Whether an id is text that is not a whole number. An id of an integer type never is.
CREATE OR REPLACE TEMP MACRO has_non_digit(id) AS
typeof(id) = 'VARCHAR' AND NOT regexp_full_match(id::VARCHAR, '-?\d+');

-- A number with a decimal point or a decimal comma, or true or false. NULL for anything else.
CREATE OR REPLACE TEMP MACRO read_number(field) AS
coalesce(
    try_cast(field AS DOUBLE),
    try_cast(replace(trim(field::VARCHAR), ',', '.') AS DOUBLE),
    CASE WHEN field::VARCHAR ILIKE 'true' THEN 1 WHEN field::VARCHAR ILIKE 'false' THEN 0 END
);

-- A Unix time in seconds, milliseconds, microseconds or nanoseconds. Between 1980 and 2100 the
-- size of the number tells its unit. Smaller numbers are years, day counts or cut-off times.
CREATE OR REPLACE TEMP MACRO unix_time(number) AS
make_timestamp(
    CASE
        WHEN number BETWEEN 3.15e8 AND 4.1e9 THEN number * 1e6
        WHEN number BETWEEN 3.15e11 AND 4.1e12 THEN number * 1e3
        WHEN number BETWEEN 3.15e14 AND 4.1e15 THEN number
        WHEN number BETWEEN 3.15e17 AND 4.1e18 THEN number / 1e3
    END::BIGINT
);

-- Seconds since 1970, however few: what --date-format %s asks for. NULL for anything else.
CREATE OR REPLACE TEMP MACRO unix_seconds(field) AS
CASE
    WHEN abs(try_cast(field AS DOUBLE)) < 1e11
        THEN make_timestamp((try_cast(field AS DOUBLE) * 1e6)::BIGINT)
END;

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
END;

-- A time spelled as a strptime format says, or as one of a list of them, in UTC.
-- NULL if it does not fit. %Y would read the '05' of 1/2/05 as the year 5, hence the range.
CREATE OR REPLACE TEMP MACRO spelled_time(field, format) AS
CASE
    WHEN field::VARCHAR ILIKE '%epoch%' THEN NULL  -- a word that strptime takes for 1970
    WHEN year(try_strptime(trim(field::VARCHAR), format)) BETWEEN 1900 AND 2100
        THEN make_timestamp(epoch_us(try_strptime(trim(field::VARCHAR), format)))
END;

-- Whether a field says what one of the marks says, as text or as a number.
CREATE OR REPLACE TEMP MACRO is_among(field, marks) AS
list_contains(marks, coalesce(trim(field::VARCHAR), ''))
OR list_contains(try_cast(marks AS DOUBLE[]), read_number(field));

-- The number in an id of IMDb or TMDB, such as tt0114709.
CREATE OR REPLACE TEMP MACRO link_number(field) AS
try_cast(regexp_extract(read_id(field), '^(?:tt)?(\d+)$', 1) AS BIGINT);

-- The year in a field such as 1995, 1995.0 or 01-Jan-1995.
CREATE OR REPLACE TEMP MACRO read_year(field) AS
try_cast(regexp_extract(field::VARCHAR, '\b(\d{4})\b', 1) AS INTEGER);

-- One of the values in a line of JSON: '' if the line lacks it, and NULL if the line is not JSON.
CREATE OR REPLACE TEMP MACRO json_field(parts, number) AS
CASE WHEN parts IS NOT NULL THEN coalesce(parts[number], '') END;

-- A field of a line that is not CSV, in which quotes count only around a whole field.
-- NULL if the pattern for the line matched nothing.
CREATE OR REPLACE TEMP MACRO loose_field(matched, field) AS
CASE
    WHEN matched = '' THEN NULL
    WHEN contains(field, '"') AND regexp_full_match(field, ' *"([^"]|"")*" *')
        THEN replace(trim(field)[2:-2], '""', '"')
    ELSE field
END;

-- A field as a message shows it.
CREATE OR REPLACE TEMP MACRO quoted(field) AS
'''' || left(regexp_replace(field::VARCHAR, '[[:cntrl:]]', '?', 'g'), 40) || '''';

-- A number as people type it, with every digit that it needs.
CREATE OR REPLACE TEMP MACRO as_typed(number) AS
regexp_replace(number::VARCHAR, '\.0$', '');
