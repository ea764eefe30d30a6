-- Where a moment lies in a user's history, from its mean, in lengths of that history. Outside the
-- history it fades to 0: a drift seen over an hour says nothing of next month.
CREATE MACRO _time_in_history(moment, earliest, middle, latest) AS
(
    CASE
        WHEN moment > latest THEN (latest - middle) / (moment - earliest)
        WHEN moment < earliest THEN (earliest - middle) / (latest - moment)
        WHEN moment IS NOT NULL AND earliest < latest THEN (moment - middle) / (latest - earliest)
        ELSE 0
    END
)
