-- How every connection starts.
USE ${catalog};  -- noqa: PRS
SET timezone = 'UTC';

-- Keep query_progress() up to date, but leave the drawing to the command line.
SET enable_progress_bar = TRUE;
SET enable_progress_bar_print = FALSE;
