-- Root mean squared error, the contest's measure. Use it like any aggregate.
--     SELECT rmse(prediction, rating) FROM ...
CREATE MACRO rmse(prediction, rating) AS
(sqrt(avg(pow(_checked_error(prediction, rating), 2))))
