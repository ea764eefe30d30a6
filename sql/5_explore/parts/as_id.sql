-- Text as an id of the same type as `example`. Text that is no such id, like '007' or '3.5' where
-- ids are integers, becomes an id that nobody has, never a neighbor's by rounding.
CREATE MACRO _as_id(text, example) AS
(
    cast_to_type(
        CASE
            WHEN
                typeof(example) = 'VARCHAR'
                OR (
                    try_cast(text::VARCHAR AS BIGINT)::VARCHAR = text::VARCHAR
                    AND (
                        typeof(example) = 'BIGINT' OR try_cast(text::VARCHAR AS INTEGER) IS NOT NULL
                    )
                ) THEN text::VARCHAR
            ELSE '-2147483648'
        END,
        example
    )
)
