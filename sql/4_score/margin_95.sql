-- Half the width of a 95% interval for an estimate to which each user adds one `influence`.
-- One person's errors go together, so users are the independent draws, not ratings:
--     margin = t * sqrt(users / (users - 1) * sum(influence^2))

-- Student's 97.5% point. Up to five degrees of freedom it is from the table, and beyond that from
-- its expansion around 1.96, which is then within 0.0002. NULL for none.
CREATE MACRO _student_t(degrees) AS
(
    CASE
        WHEN degrees > 5
            THEN
                1.959964 + 2.372271 / degrees + 2.822499 / pow(degrees, 2)
                + 2.555850 / pow(degrees, 3) + 1.589534 / pow(degrees, 4)
        WHEN degrees > 0 THEN [12.706205, 4.302653, 3.182446, 2.776445, 2.570582][degrees]
    END
);

CREATE MACRO _margin_95(influence) AS
(_student_t(count(*) - 1) * sqrt(count(*) / nullif(count(*) - 1, 0) * sum(influence * influence)))
