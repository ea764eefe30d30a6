-- A user's or movie's mean rating without own_rating, which may be NULL. Five average ratings are
-- added, so it is defined even if no other rating is left.
--
-- A training rating must not be explained by a mean that contains it: for a user with one rating
-- the fit would be perfect, and worthless.
CREATE MACRO _mean_of_others(own_mean, own_support, own_rating, overall_mean) AS
(
    (own_mean * own_support - coalesce(own_rating, 0) + 5 * overall_mean)
    / (own_support - (own_rating IS NOT NULL)::INTEGER + 5)
)
