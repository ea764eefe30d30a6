-- A user's id from a number or from text. NULL means the first user with a held-out rating.
CREATE MACRO _the_user(wanted) AS
(
    SELECT CASE WHEN wanted IS NULL THEN min(user_id) ELSE _as_id(wanted, min(user_id)) END
    FROM targets
)
