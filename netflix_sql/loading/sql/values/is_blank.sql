-- Whether a record holds nothing but spaces. Its first field nearly always settles that.
CREATE OR REPLACE TEMP MACRO is_blank(first_field, other_fields) AS
CASE
    WHEN first_field >= '!' THEN FALSE
    ELSE trim(concat(first_field, other_fields), ' ' || chr(9)) = ''
END
