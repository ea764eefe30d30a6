-- Which spelling do the dates that are neither ISO nor Unix times follow?
-- One row for a spelling: how many different dates it cannot read, and a digest of what it
-- makes of the rest. Two spellings that read them all but differ in digest are ambiguous.
SELECT
    count(*) FILTER (spelled_time(date_field, ${formats}) IS NULL) AS unread,
    bit_xor(hash(date_field, spelled_time(date_field, ${formats}))) AS digest
FROM local_dates
