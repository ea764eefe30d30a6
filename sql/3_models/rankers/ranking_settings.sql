-- What the rankers and the ranking measures share. One row.
-- @column liked: The lowest rating that counts as liked; 0 means the top quarter of the scale.
CREATE TABLE ranking_settings (
    liked DOUBLE NOT NULL DEFAULT 0 CHECK (isfinite(liked))
)
