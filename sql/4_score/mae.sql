-- Mean absolute error. Use it like any aggregate.
--     SELECT mae(prediction, rating) FROM ...
CREATE MACRO mae(prediction, rating) AS
(avg(abs(_checked_error(prediction, rating))))
