-- Whether an id is text that is not a whole number. An id of an integer type never is.
CREATE OR REPLACE TEMP MACRO has_non_digit(id) AS
typeof(id) = 'VARCHAR' AND NOT regexp_full_match(id::VARCHAR, '-?\d+')
