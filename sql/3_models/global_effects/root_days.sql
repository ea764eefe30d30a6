-- The square root of the days since a first rating, because habits change fastest at the start.
-- It is 0 before that day, and NULL without a date.
CREATE MACRO _root_days(first_day, rated_at) AS
(sqrt(CASE WHEN rated_at::DATE < first_day THEN 0 ELSE rated_at::DATE - first_day END))
