-- The lowest count of the band that a count falls in: 0, 1, 3, 10, 30, 100, 300 and so on.
CREATE MACRO _band(support) AS
(
    CASE
        WHEN coalesce(support, 0) = 0 THEN 0
        WHEN support::VARCHAR < '3' THEN pow(10, length(support::VARCHAR) - 1)
        ELSE 3 * pow(10, length(support::VARCHAR) - 1)
    END::BIGINT
)
