-- The batch in which a user's ratings are sorted, given the ratings up to and including theirs.
-- The users of a batch fit the processor's cache, and their ratings the memory limit. Each batch
-- reads all of train, so there are at most 16.
CREATE TEMP MACRO sorting_batch(ratings_so_far, ratings) AS
((ratings_so_far * least(16, ratings // 12500000 + 1) // (ratings + 1))::INTEGER)
