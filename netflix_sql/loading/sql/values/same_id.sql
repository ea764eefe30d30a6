-- Whether a field kept its meaning when it was cast to an id. Never NULL.
-- The first two cases spare nearly every row the cost of read_id.
CREATE OR REPLACE TEMP MACRO same_id(id, field) AS
CASE
    WHEN typeof(id) = 'VARCHAR' OR typeof(field) LIKE '%INT%' THEN id IS NOT NULL
    WHEN id::VARCHAR = field::VARCHAR THEN TRUE
    ELSE coalesce(id::VARCHAR = read_id(field), FALSE)
END
