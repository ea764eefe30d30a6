-- prediction - rating. A missing or NaN value is an error: avg() would skip a NULL in silence,
-- and a model could score well by answering only the easy pairs.
CREATE MACRO _checked_error(prediction, rating) AS
(
    CASE
        WHEN isfinite(prediction::DOUBLE - rating::DOUBLE) THEN prediction::DOUBLE - rating::DOUBLE
        ELSE error('A prediction or rating is missing or not finite. Every row needs both.')
    END
)
