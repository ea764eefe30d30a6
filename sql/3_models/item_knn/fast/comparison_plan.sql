-- Decides what to compare with what. Written once for movies and for users: a "subject" is what
-- is compared (a movie, say) and a "context" is where two subjects meet (a user who rated both).
-- One row per subject.
--
-- Comparing everything takes one step for each time two subjects meet. That is done, exactly,
-- for up to 1.5 billion meetings among up to 10,000 subjects, or 150 million among any number.
-- Past that, two limits keep time and space from growing with the square of the data:
--   * only a pool of the most-rated subjects can be someone's neighbor, so that at most about
--     40 million similarities are worked out;
--   * a much-rated subject is compared on a seeded sample of its ratings, so that there are at
--     most about 7 billion meetings.
-- `pool`, unless it is 0, sets the first limit by hand and lifts the second.
CREATE TEMP MACRO comparison_plan(subjects, contexts, pool) AS TABLE
    WITH counts AS (
        SELECT
            (SELECT count(*) FROM query_table(subjects)) AS subject_count,
            sum(context.support) AS rating_count,
            sum(context.support * context.support) AS meetings
        FROM query_table(contexts) AS context
    ),

    size AS (
        SELECT
            *,
            meetings <= CASE WHEN subject_count <= 10000 THEN 1.5e9 ELSE 1.5e8 END AS affordable
        FROM counts
    ),

    ranked AS (
        SELECT
            subject.id,
            subject.support,
            row_number() OVER most_rated_first AS place,
            sum(subject.support) OVER most_rated_first / size.rating_count AS share_so_far,
            -- The ratings left if no subject kept more than this one has.
            place * subject.support + size.rating_count * (1 - share_so_far) AS capped
        FROM query_table(subjects) AS subject
        CROSS JOIN size
        WINDOW most_rated_first AS (ORDER BY subject.support DESC, subject.id ASC)
    ),

    pool_size AS (
        SELECT
            max(ranked.place) AS members,
            -- How many of the pool a rating meets in its context, on average.
            least(members, max(ranked.share_so_far * size.meetings / size.rating_count)) AS met
        FROM ranked
        CROSS JOIN size
        WHERE
            CASE
                WHEN pool > 0 THEN ranked.place <= pool
                ELSE
                    size.affordable
                    OR ranked.place <= 50
                    OR least(ranked.place * size.subject_count, ranked.share_so_far * size.meetings)
                    <= 4e7
            END
    ),

    sample_size AS (
        SELECT coalesce(max(ranked.support), 50) AS cap
        FROM ranked
        CROSS JOIN size
        CROSS JOIN pool_size
        WHERE pool > 0 OR size.affordable OR ranked.capped * pool_size.met <= 7e9
    ),

    -- A batch of subjects yields about two million similarities. Where most pairs meet, they are
    -- summed in an array, which DuckDB rounds up to a power of two and clears for every batch. So
    -- there a batch stays just below such a power, and is smaller on small data.
    batch_size AS (
        SELECT
            least(greatest(size.rating_count / 2, 2e5), 2.4e6) / pool_size.members AS subjects_each,
            CASE
                WHEN size.meetings < 4 * size.subject_count * pool_size.members THEN 2e6
                ELSE 0.9 * pow(2, floor(log2(subjects_each))) * pool_size.members
            END AS cells
        FROM size
        CROSS JOIN pool_size
    )

    SELECT
        ranked.id,
        (row_number() OVER (ORDER BY ranked.id))::INTEGER AS number,
        CASE WHEN ranked.place <= pool_size.members THEN ranked.place END::UINTEGER AS pool_number,
        sample_size.cap / ranked.support AS sampled_share,
        floor(
            sum(least(pool_size.members, ranked.support * pool_size.met)) OVER (ORDER BY ranked.id)
            / batch_size.cells
        )::INTEGER AS batch
    FROM ranked
    CROSS JOIN pool_size
    CROSS JOIN sample_size
    CROSS JOIN batch_size
