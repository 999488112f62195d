SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.procrastinate_job_event_type AS ENUM (
    'deferred',
    'started',
    'deferred_for_retry',
    'failed',
    'succeeded',
    'cancelled',
    'abort_requested',
    'aborted',
    'scheduled',
    'retried'
);
CREATE TYPE public.procrastinate_job_status AS ENUM (
    'todo',
    'doing',
    'succeeded',
    'failed',
    'cancelled',
    'aborting',
    'aborted'
);
CREATE TYPE public.procrastinate_lock_mode AS ENUM (
    'ordered',
    'mutex'
);
CREATE TYPE public.procrastinate_job_to_defer_v2 AS (
	queue_name character varying,
	task_name character varying,
	priority integer,
	lock text,
	queueing_lock text,
	args jsonb,
	scheduled_at timestamp with time zone,
	lock_mode public.procrastinate_lock_mode
);
CREATE FUNCTION public.procrastinate_cancel_job_v1(job_id bigint, abort boolean, delete_job boolean) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
BEGIN
    IF delete_job THEN
        DELETE FROM procrastinate_jobs
        WHERE id = job_id AND status = 'todo'
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        IF abort THEN
            UPDATE procrastinate_jobs
            SET abort_requested = true,
                status = CASE status
                    WHEN 'todo' THEN 'cancelled'::procrastinate_job_status ELSE status
                END
            WHERE id = job_id AND status IN ('todo', 'doing')
            RETURNING id INTO _job_id;
        ELSE
            UPDATE procrastinate_jobs
            SET status = 'cancelled'::procrastinate_job_status
            WHERE id = job_id AND status = 'todo'
            RETURNING id INTO _job_id;
        END IF;
    END IF;
    RETURN _job_id;
END;
$$;
CREATE FUNCTION public.procrastinate_defer_jobs_v2(jobs public.procrastinate_job_to_defer_v2[]) RETURNS bigint[]
    LANGUAGE plpgsql
    AS $$
DECLARE
    job_ids bigint[];
BEGIN
    WITH inserted_jobs AS (
        INSERT INTO procrastinate_jobs (queue_name, task_name, priority, lock, lock_mode, queueing_lock, args, scheduled_at)
        SELECT (job).queue_name,
               (job).task_name,
               (job).priority,
               (job).lock,
               COALESCE((job).lock_mode, 'ordered'),
               (job).queueing_lock,
               (job).args,
               (job).scheduled_at
        FROM unnest(jobs) AS job
        RETURNING id
    )
    SELECT array_agg(id) FROM inserted_jobs INTO job_ids;
    RETURN job_ids;
END;
$$;
CREATE FUNCTION public.procrastinate_defer_periodic_job_v3(_queue_name character varying, _lock character varying, _lock_mode public.procrastinate_lock_mode, _queueing_lock character varying, _task_name character varying, _priority integer, _periodic_id character varying, _defer_timestamp bigint, _args jsonb) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
	_job_id bigint;
	_defer_id bigint;
BEGIN
    INSERT
        INTO procrastinate_periodic_defers (task_name, periodic_id, defer_timestamp)
        VALUES (_task_name, _periodic_id, _defer_timestamp)
        ON CONFLICT DO NOTHING
        RETURNING id into _defer_id;
    IF _defer_id IS NULL THEN
        RETURN NULL;
    END IF;
    UPDATE procrastinate_periodic_defers
        SET job_id = (
            SELECT COALESCE((
                SELECT unnest(procrastinate_defer_jobs_v2(
                    ARRAY[
                        ROW(
                            _queue_name,
                            _task_name,
                            _priority,
                            _lock,
                            _queueing_lock,
                            _args,
                            NULL::timestamptz,
                            COALESCE(_lock_mode, 'ordered')
                        )
                    ]::procrastinate_job_to_defer_v2[]
                ))
            ), NULL)
        )
        WHERE id = _defer_id
        RETURNING job_id INTO _job_id;
    DELETE
        FROM procrastinate_periodic_defers
        USING (
            SELECT id
            FROM procrastinate_periodic_defers
            WHERE procrastinate_periodic_defers.task_name = _task_name
            AND procrastinate_periodic_defers.periodic_id = _periodic_id
            AND procrastinate_periodic_defers.defer_timestamp < _defer_timestamp
            ORDER BY id
            FOR UPDATE
        ) to_delete
        WHERE procrastinate_periodic_defers.id = to_delete.id;
    RETURN _job_id;
END;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.procrastinate_jobs (
    id bigint NOT NULL,
    queue_name character varying(128) NOT NULL,
    task_name character varying(128) NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    lock text,
    lock_mode public.procrastinate_lock_mode DEFAULT 'ordered'::public.procrastinate_lock_mode NOT NULL,
    queueing_lock text,
    args jsonb DEFAULT '{}'::jsonb NOT NULL,
    status public.procrastinate_job_status DEFAULT 'todo'::public.procrastinate_job_status NOT NULL,
    scheduled_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    abort_requested boolean DEFAULT false NOT NULL,
    worker_id bigint,
    CONSTRAINT check_not_todo_abort_requested CHECK ((NOT ((status = 'todo'::public.procrastinate_job_status) AND (abort_requested = true))))
)
WITH (autovacuum_vacuum_scale_factor='0.02', autovacuum_vacuum_cost_delay='0');
CREATE FUNCTION public.procrastinate_fetch_job_v2(target_queue_names character varying[], p_worker_id bigint) RETURNS public.procrastinate_jobs
    LANGUAGE plpgsql
    AS $$
DECLARE
	found_jobs procrastinate_jobs;
BEGIN
    WITH candidate AS (
        SELECT jobs.*
            FROM procrastinate_jobs AS jobs
            WHERE
                -- reject the job if its lock has earlier or higher priority jobs.
                -- Jobs without a lock are accepted before the subquery is considered:
                -- keeping "jobs.lock IS NOT NULL" inside the subquery lets Postgres
                -- plan a nested loop that scans every other job for each NULL-lock job.
                (
                    jobs.lock IS NULL
                    OR NOT EXISTS (
                        SELECT 1
                            FROM procrastinate_jobs AS other_jobs
                            WHERE
                                other_jobs.lock = jobs.lock
                                AND (
                                    -- job with same lock is already running
                                    other_jobs.status = 'doing'
                                    OR
                                    -- job with same lock is waiting and has higher priority (or same priority but was queued first).
                                    -- A waiting 'mutex' job only counts once it is due, so a job scheduled for later steps
                                    -- aside; an 'ordered' job always counts, which keeps the jobs sharing its lock in order.
                                    -- Workers fetching as a 'mutex' job becomes due can disagree on this, as now() differs
                                    -- per transaction, and pick two jobs sharing a lock: procrastinate_jobs_lock_idx_v1
                                    -- then refuses the second one, which the caller treats as finding no job.
                                    (
                                        other_jobs.status = 'todo'
                                        AND (
                                            other_jobs.lock_mode = 'ordered'
                                            OR other_jobs.scheduled_at IS NULL
                                            OR other_jobs.scheduled_at <= now()
                                        )
                                        AND (
                                            other_jobs.priority > jobs.priority
                                            OR (
                                            other_jobs.priority = jobs.priority
                                            AND other_jobs.id < jobs.id
                                            )
                                        )
                                    )
                                )
                    )
                )
                AND jobs.status = 'todo'
                AND (target_queue_names IS NULL OR jobs.queue_name = ANY( target_queue_names ))
                AND (jobs.scheduled_at IS NULL OR jobs.scheduled_at <= now())
            ORDER BY jobs.priority DESC, jobs.id ASC LIMIT 1
            FOR UPDATE OF jobs SKIP LOCKED
    )
    UPDATE procrastinate_jobs
        SET status = 'doing', worker_id = p_worker_id
        FROM candidate
        WHERE procrastinate_jobs.id = candidate.id
        RETURNING procrastinate_jobs.* INTO found_jobs;
 RETURN found_jobs;
END;
$$;
CREATE FUNCTION public.procrastinate_finish_job_v1(job_id bigint, end_status public.procrastinate_job_status, delete_job boolean) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
BEGIN
    IF end_status NOT IN ('succeeded', 'failed', 'aborted') THEN
        RAISE 'End status should be either "succeeded", "failed" or "aborted" (job id: %)', job_id;
    END IF;
    IF delete_job THEN
        DELETE FROM procrastinate_jobs
        WHERE id = job_id AND status IN ('todo', 'doing')
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = end_status,
            abort_requested = false,
            attempts = CASE status
                WHEN 'doing' THEN attempts + 1 ELSE attempts
            END
        WHERE id = job_id AND status IN ('todo', 'doing')
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        RAISE 'Job was not found or not in "doing" or "todo" status (job id: %)', job_id;
    END IF;
END;
$$;
CREATE FUNCTION public.procrastinate_notify_queue_abort_job_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    payload TEXT;
BEGIN
    SELECT json_build_object('type', 'abort_job_requested', 'job_id', NEW.id)::text INTO payload;
	PERFORM pg_notify('procrastinate_queue_v1#' || NEW.queue_name, payload);
	PERFORM pg_notify('procrastinate_any_queue_v1', payload);
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_notify_queue_job_inserted_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    payload TEXT;
BEGIN
    SELECT json_build_object('type', 'job_inserted', 'job_id', NEW.id)::text INTO payload;
	PERFORM pg_notify('procrastinate_queue_v1#' || NEW.queue_name, payload);
	PERFORM pg_notify('procrastinate_any_queue_v1', payload);
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_prune_stalled_workers_v1(seconds_since_heartbeat double precision) RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    DELETE FROM procrastinate_workers
    WHERE last_heartbeat < NOW() - (seconds_since_heartbeat || 'SECOND')::INTERVAL
    RETURNING procrastinate_workers.id;
END;
$$;
CREATE FUNCTION public.procrastinate_register_worker_v1() RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    INSERT INTO procrastinate_workers DEFAULT VALUES
    RETURNING procrastinate_workers.id;
END;
$$;
CREATE FUNCTION public.procrastinate_retry_job_v1(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
    _abort_requested boolean;
BEGIN
    SELECT abort_requested FROM procrastinate_jobs
    WHERE id = job_id AND status = 'doing'
    FOR UPDATE
    INTO _abort_requested;
    IF _abort_requested THEN
        UPDATE procrastinate_jobs
        SET status = 'failed'::procrastinate_job_status
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = 'todo'::procrastinate_job_status,
            attempts = attempts + 1,
            scheduled_at = retry_at,
            priority = COALESCE(new_priority, priority),
            queue_name = COALESCE(new_queue_name, queue_name),
            lock = COALESCE(new_lock, lock)
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        RAISE 'Job was not found or not in "doing" status (job id: %)', job_id;
    END IF;
END;
$$;
CREATE FUNCTION public.procrastinate_retry_job_v2(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
    _abort_requested boolean;
    _current_status procrastinate_job_status;
BEGIN
    SELECT status, abort_requested FROM procrastinate_jobs
    WHERE id = job_id AND status IN ('doing', 'failed')
    FOR UPDATE
    INTO _current_status, _abort_requested;
    IF _current_status = 'doing' AND _abort_requested THEN
        UPDATE procrastinate_jobs
        SET status = 'failed'::procrastinate_job_status
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    ELSE
        BEGIN
            UPDATE procrastinate_jobs
            SET status = 'todo'::procrastinate_job_status,
                attempts = attempts + 1,
                scheduled_at = retry_at,
                priority = COALESCE(new_priority, priority),
                queue_name = COALESCE(new_queue_name, queue_name),
                lock = COALESCE(new_lock, lock)
            WHERE id = job_id AND status IN ('doing', 'failed')
            RETURNING id INTO _job_id;
        EXCEPTION WHEN unique_violation THEN
            -- Another job with the same queueing lock is already waiting in "todo",
            -- and it will do the same work. A "doing" job that cannot be retried
            -- is closed as failed, otherwise it would keep its lock forever.
            -- A "failed" job holds no lock, so the error is raised as before.
            IF _current_status IS DISTINCT FROM 'doing' THEN
                RAISE;
            END IF;
            UPDATE procrastinate_jobs
            SET status = 'failed'::procrastinate_job_status,
                attempts = attempts + 1
            WHERE id = job_id AND status = 'doing'
            RETURNING id INTO _job_id;
        END;
    END IF;
    IF _job_id IS NULL THEN
        RAISE 'Job was not found or has an invalid status to retry (job id: %)', job_id;
    END IF;
END;
$$;
CREATE FUNCTION public.procrastinate_trigger_abort_requested_events_procedure_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'abort_requested'::procrastinate_job_event_type);
    RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_trigger_function_scheduled_events_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type, at)
        VALUES (NEW.id, 'scheduled'::procrastinate_job_event_type, NEW.scheduled_at);
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_trigger_function_status_events_insert_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'deferred'::procrastinate_job_event_type);
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_trigger_function_status_events_update_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    WITH t AS (
        SELECT CASE
            WHEN OLD.status = 'todo'::procrastinate_job_status
                AND NEW.status = 'doing'::procrastinate_job_status
                THEN 'started'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'todo'::procrastinate_job_status
                THEN 'deferred_for_retry'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'failed'::procrastinate_job_status
                THEN 'failed'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'succeeded'::procrastinate_job_status
                THEN 'succeeded'::procrastinate_job_event_type
            WHEN OLD.status = 'todo'::procrastinate_job_status
                AND (
                    NEW.status = 'cancelled'::procrastinate_job_status
                    OR NEW.status = 'failed'::procrastinate_job_status
                    OR NEW.status = 'succeeded'::procrastinate_job_status
                )
                THEN 'cancelled'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'aborted'::procrastinate_job_status
                THEN 'aborted'::procrastinate_job_event_type
            WHEN OLD.status = 'failed'::procrastinate_job_status
                AND NEW.status = 'todo'::procrastinate_job_status
                THEN 'retried'::procrastinate_job_event_type
            ELSE NULL
        END as event_type
    )
    INSERT INTO procrastinate_events(job_id, type)
        SELECT NEW.id, t.event_type
        FROM t
        WHERE t.event_type IS NOT NULL;
	RETURN NEW;
END;
$$;
CREATE FUNCTION public.procrastinate_unlink_periodic_defers_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_periodic_defers
    SET job_id = NULL
    WHERE job_id = OLD.id;
    RETURN OLD;
END;
$$;
CREATE FUNCTION public.procrastinate_unregister_worker_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM procrastinate_workers
    WHERE id = worker_id;
END;
$$;
CREATE FUNCTION public.procrastinate_update_heartbeat_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_workers
    SET last_heartbeat = NOW()
    WHERE id = worker_id;
END;
$$;
CREATE FUNCTION public.waypost_exchange_jobs(worker bigint, finished bigint[], slots integer, share_slots integer, running jsonb, only_queues text[], never_queue text) RETURNS SETOF public.procrastinate_jobs
    LANGUAGE plpgsql
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    DELETE FROM procrastinate_jobs WHERE id = ANY(finished) AND worker_id = worker;
    IF slots = 0 OR NOT EXISTS (SELECT FROM procrastinate_workers WHERE id = worker) THEN
        RETURN;
    END IF;
    RETURN QUERY WITH RECURSIVE queues(queue) AS (
        (SELECT queue_name FROM procrastinate_jobs WHERE status = 'todo' AND scheduled_at IS NULL
            ORDER BY queue_name, coalesce(args ->> 'share', '') LIMIT 1)
        UNION ALL
        SELECT next.* FROM queues, LATERAL (
            SELECT queue_name FROM procrastinate_jobs WHERE status = 'todo' AND scheduled_at IS NULL AND queue_name > queue
            ORDER BY queue_name, coalesce(args ->> 'share', '') LIMIT 1
        ) AS next
    ), lanes(queue, share) AS (
        SELECT queue, next.* FROM queues, LATERAL (
            SELECT coalesce(args ->> 'share', '') FROM procrastinate_jobs WHERE status = 'todo' AND scheduled_at IS NULL AND queue_name = queue
            ORDER BY 1 LIMIT 1
        ) AS next
        WHERE coalesce(queue = ANY(only_queues), queue <> never_queue)
        UNION ALL
        SELECT queue, next.* FROM lanes, LATERAL (
            SELECT coalesce(args ->> 'share', '') FROM procrastinate_jobs
            WHERE status = 'todo' AND scheduled_at IS NULL AND queue_name = queue AND coalesce(args ->> 'share', '') > share ORDER BY 1 LIMIT 1
        ) AS next
    ), loaded AS (
        SELECT queue, share, coalesce((running ->> share)::int, 0) AS load FROM lanes
    ), best AS (
        SELECT lane.* FROM loaded AS lane, LATERAL (SELECT id, priority FROM procrastinate_jobs AS job
    WHERE status = 'todo' AND scheduled_at IS NULL AND queue_name = lane.queue AND coalesce(args ->> 'share', '') = lane.share
        AND (job.lock IS NULL OR NOT EXISTS (
    SELECT 1 FROM procrastinate_jobs AS other WHERE other.lock = job.lock AND true AND (
        other.status = 'doing' OR other.priority > job.priority
        OR other.priority = job.priority AND other.id < job.id
    )
))
    ORDER BY -priority, id LIMIT 1) AS head
        WHERE share = '' OR load < share_slots
        ORDER BY head.priority DESC, load, head.id LIMIT slots
    ), placed AS (
        SELECT queue, share, id, priority,
            load + row_number() OVER (PARTITION BY share ORDER BY priority DESC, id) AS place
        FROM best AS lane, LATERAL (SELECT id, priority FROM procrastinate_jobs AS job
    WHERE status = 'todo' AND scheduled_at IS NULL AND queue_name = lane.queue AND coalesce(args ->> 'share', '') = lane.share
        AND (job.lock IS NULL OR NOT EXISTS (
    SELECT 1 FROM procrastinate_jobs AS other WHERE other.lock = job.lock AND true AND (
        other.status = 'doing' OR other.priority > job.priority
        OR other.priority = job.priority AND other.id < job.id
    )
))
    ORDER BY -priority, id LIMIT slots) AS job
    ), quotas AS (
        SELECT queue, share, count(*) AS quota FROM (
            SELECT queue, share FROM placed WHERE share = '' OR place <= share_slots
            ORDER BY priority DESC, place, id LIMIT slots
        ) AS chosen GROUP BY queue, share
    )
    -- Only now are rows locked, so that no job is hidden from other workers and then left.
    UPDATE procrastinate_jobs SET status = 'doing', worker_id = worker WHERE id = ANY(ARRAY(
        SELECT id FROM quotas AS lane,
            LATERAL (SELECT id, priority FROM procrastinate_jobs AS job
    WHERE status = 'todo' AND scheduled_at IS NULL AND queue_name = lane.queue AND coalesce(args ->> 'share', '') = lane.share
        AND (job.lock IS NULL OR NOT EXISTS (
    SELECT 1 FROM procrastinate_jobs AS other WHERE other.lock = job.lock AND true AND (
        other.status = 'doing' OR other.priority > job.priority
        OR other.priority = job.priority AND other.id < job.id
    )
))
    ORDER BY -priority, id LIMIT quota FOR UPDATE OF job SKIP LOCKED) AS claimed
    )) RETURNING *;
END $$;
CREATE FUNCTION public.waypost_require(holds boolean) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF NOT holds THEN
        RAISE serialization_failure USING MESSAGE = 'A row has changed since it was read.';
    END IF;
    RETURN holds;
END $$;
CREATE TABLE public.activities (
    id text NOT NULL COLLATE pg_catalog."C",
    record text NOT NULL
);
CREATE TABLE public.assignments (
    id text NOT NULL COLLATE pg_catalog."C",
    assignee_id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    template_id text NOT NULL COLLATE pg_catalog."C",
    instance_id text NOT NULL COLLATE pg_catalog."C",
    execution_id text NOT NULL COLLATE pg_catalog."C",
    step_type text NOT NULL COLLATE pg_catalog."C",
    standing text NOT NULL COLLATE pg_catalog."C",
    deadline_at timestamp with time zone,
    inbox_order text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.assignments IS 'Ties a step execution to a person, or to a group or role that it watches. Never deleted';
CREATE TABLE public.attachment_chunks (
    id text NOT NULL COLLATE pg_catalog."C",
    data bytea NOT NULL,
    attachment_id text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.attachment_chunks IS 'Its id is the attachment''s, and its number in the file.';
CREATE TABLE public.attachment_links (
    id text NOT NULL COLLATE pg_catalog."C",
    instance_id text NOT NULL COLLATE pg_catalog."C",
    attachment_id text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.attachment_links IS 'An instance has a file. A child may share its parent''s.';
CREATE TABLE public.attachments (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    uploader_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    status character varying(16),
    blocked_reason text,
    size bigint NOT NULL,
    sha256 text NOT NULL COLLATE pg_catalog."C",
    attached boolean NOT NULL,
    in_form boolean NOT NULL,
    created_at timestamp with time zone NOT NULL
);
COMMENT ON COLUMN public.attachments.status IS 'SCANNING: SCANNING\nAVAILABLE: AVAILABLE\nBLOCKED: BLOCKED';
CREATE TABLE public.attempts (
    id text NOT NULL COLLATE pg_catalog."C",
    record text NOT NULL
);
CREATE TABLE public.audit_entries (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL,
    actor_id text COLLATE pg_catalog."C",
    action text NOT NULL COLLATE pg_catalog."C",
    subject_type text NOT NULL COLLATE pg_catalog."C",
    subject_id text NOT NULL COLLATE pg_catalog."C",
    details text
);
COMMENT ON TABLE public.audit_entries IS 'Who did what. An activity that a person or key caused is here too, under the same id.';
CREATE TABLE public.calendars (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    folded_name text NOT NULL COLLATE pg_catalog."C",
    rules text NOT NULL,
    tenant_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.credentials (
    id text NOT NULL COLLATE pg_catalog."C",
    kind character varying(16) NOT NULL,
    name text NOT NULL,
    digest text NOT NULL COLLATE pg_catalog."C",
    user_id text COLLATE pg_catalog."C",
    role_id text COLLATE pg_catalog."C",
    parent_id text COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone,
    revoked_at timestamp with time zone,
    last_used_at timestamp with time zone,
    tenant_id text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.credentials IS 'A token or a session acts as its user. An API key has a role and no user.';
COMMENT ON COLUMN public.credentials.kind IS 'TOKEN: TOKEN\nAPI_KEY: API_KEY\nSESSION: SESSION';
CREATE TABLE public.event_deliveries (
    id text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.event_deliveries IS 'An event that a template or a listener has yet to get. Its id is the event''s and theirs.';
CREATE TABLE public.event_waits (
    id text NOT NULL COLLATE pg_catalog."C",
    address text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL
);
COMMENT ON TABLE public.event_waits IS 'An open WAIT_FOR_EVENT step, under the id of its execution.';
CREATE TABLE public.events (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    address text COLLATE pg_catalog."C",
    idempotency_key text COLLATE pg_catalog."C",
    record text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.group_members (
    id text NOT NULL COLLATE pg_catalog."C",
    group_id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.groups (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    folded_name text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.installation_facts (
    id text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);
COMMENT ON TABLE public.installation_facts IS 'One named value about the whole installation.';
CREATE TABLE public.instance_triggers (
    id text NOT NULL COLLATE pg_catalog."C",
    record text NOT NULL
);
COMMENT ON TABLE public.instance_triggers IS 'Kept apart from the instance, so that its data is written once and not with each step.';
CREATE TABLE public.instances (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    template_id text NOT NULL COLLATE pg_catalog."C",
    trigger_type text NOT NULL COLLATE pg_catalog."C",
    initiator_id text COLLATE pg_catalog."C",
    started_by text COLLATE pg_catalog."C",
    caused_by text COLLATE pg_catalog."C",
    correlation_id text COLLATE pg_catalog."C",
    business_key text COLLATE pg_catalog."C",
    idempotency_key text COLLATE pg_catalog."C",
    parent_id text COLLATE pg_catalog."C",
    search_text text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revision integer NOT NULL,
    version integer NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    priority smallint NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    due_at timestamp with time zone,
    record text NOT NULL
);
CREATE TABLE public.items (
    id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    record text NOT NULL
);
CREATE TABLE public.notifications (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    instance_id text COLLATE pg_catalog."C",
    ticket_id text COLLATE pg_catalog."C",
    execution_id text COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    record text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    read_at timestamp with time zone
);
CREATE TABLE public.open_counts (
    id text NOT NULL COLLATE pg_catalog."C",
    count integer NOT NULL,
    ceiling integer,
    CONSTRAINT within_ceiling CHECK ((count <= ceiling))
);
COMMENT ON TABLE public.open_counts IS 'A person''s unfinished manual starts. The database holds `count` to `ceiling`.';
CREATE TABLE public.password_attempts (
    id text NOT NULL COLLATE pg_catalog."C",
    count integer NOT NULL,
    forgotten_at timestamp with time zone NOT NULL
);
COMMENT ON TABLE public.password_attempts IS 'Recent tries at one account. The id is a hash of its name, whether or not it exists.';
CREATE TABLE public.procrastinate_events (
    id bigint NOT NULL,
    job_id bigint NOT NULL,
    type public.procrastinate_job_event_type,
    at timestamp with time zone DEFAULT now()
);
CREATE SEQUENCE public.procrastinate_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.procrastinate_events_id_seq OWNED BY public.procrastinate_events.id;
CREATE SEQUENCE public.procrastinate_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.procrastinate_jobs_id_seq OWNED BY public.procrastinate_jobs.id;
CREATE TABLE public.procrastinate_periodic_defers (
    id bigint NOT NULL,
    task_name character varying(128) NOT NULL,
    defer_timestamp bigint,
    job_id bigint,
    periodic_id character varying(128) DEFAULT ''::character varying NOT NULL
);
CREATE SEQUENCE public.procrastinate_periodic_defers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.procrastinate_periodic_defers_id_seq OWNED BY public.procrastinate_periodic_defers.id;
CREATE TABLE public.procrastinate_workers (
    id bigint NOT NULL,
    last_heartbeat timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.procrastinate_workers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.procrastinate_workers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.role_holders (
    id text NOT NULL COLLATE pg_catalog."C",
    role_id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.roles (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    folded_name text NOT NULL COLLATE pg_catalog."C",
    permissions text,
    tenant_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.schedules (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    template_id text NOT NULL COLLATE pg_catalog."C",
    place integer NOT NULL,
    cron text NOT NULL,
    timezone text NOT NULL COLLATE pg_catalog."C",
    missed text NOT NULL COLLATE pg_catalog."C",
    overlap text NOT NULL COLLATE pg_catalog."C",
    data text NOT NULL,
    revision integer NOT NULL,
    next_at timestamp with time zone,
    due_at timestamp with time zone,
    last_at timestamp with time zone,
    last_outcome text COLLATE pg_catalog."C",
    last_message text,
    last_instance_id text COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.schedules IS 'One SCHEDULE trigger of a template''s latest version. Its id outlasts edits of the trigger.';
CREATE TABLE public.secrets (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    ciphertext text NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    tenant_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.step_executions (
    id text NOT NULL COLLATE pg_catalog."C",
    instance_id text NOT NULL COLLATE pg_catalog."C",
    step_name text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    has_output boolean NOT NULL,
    record text NOT NULL
);
CREATE TABLE public.tallies (
    id text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL
);
COMMENT ON TABLE public.tallies IS 'A count that rises only from the value that was read, so that deciders take turns.';
CREATE TABLE public.template_versions (
    id text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    definition text NOT NULL,
    summary text NOT NULL,
    rolled_back_from integer,
    published_by_id text COLLATE pg_catalog."C",
    published_at timestamp with time zone NOT NULL,
    template_id text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.template_versions IS 'Its id is the template''s, numbered.';
CREATE TABLE public.templates (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    folded_name text NOT NULL COLLATE pg_catalog."C",
    category text,
    draft text NOT NULL,
    revision integer NOT NULL,
    latest_version integer,
    published boolean NOT NULL,
    active boolean NOT NULL,
    archived boolean NOT NULL,
    webhook_token text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    tenant_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.tenants (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    active boolean NOT NULL,
    is_first boolean NOT NULL,
    epoch bigint NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.ticket_comments (
    id text NOT NULL COLLATE pg_catalog."C",
    author_id text COLLATE pg_catalog."C",
    instance_id text COLLATE pg_catalog."C",
    body text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
COMMENT ON TABLE public.ticket_comments IS 'Its id is the ticket''s, and its number in the ticket.';
CREATE TABLE public.ticket_rotations (
    id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.ticket_rotations IS 'Who in a group got its latest ticket, under the group''s id.';
CREATE TABLE public.tickets (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    title text NOT NULL,
    description text NOT NULL,
    search_text text NOT NULL,
    status character varying(16) NOT NULL,
    priority character varying(16) NOT NULL,
    assignee_id text COLLATE pg_catalog."C",
    creator_id text COLLATE pg_catalog."C",
    instance_id text COLLATE pg_catalog."C",
    comment_count integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
COMMENT ON COLUMN public.tickets.status IS 'OPEN: OPEN\nIN_PROGRESS: IN_PROGRESS\nWAITING: WAITING\nRESOLVED: RESOLVED\nCLOSED: CLOSED';
COMMENT ON COLUMN public.tickets.priority IS 'LOW: LOW\nNORMAL: NORMAL\nHIGH: HIGH\nURGENT: URGENT';
CREATE TABLE public.tortoise_migrations (
    id integer NOT NULL,
    app character varying(255) NOT NULL,
    name character varying(255) NOT NULL,
    applied_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.tortoise_migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tortoise_migrations_id_seq OWNED BY public.tortoise_migrations.id;
CREATE TABLE public.users (
    id text NOT NULL COLLATE pg_catalog."C",
    email text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    manager_id text COLLATE pg_catalog."C",
    timezone text NOT NULL,
    active boolean NOT NULL,
    password_hash text,
    delegate_id text COLLATE pg_catalog."C",
    delegation_starts_at timestamp with time zone,
    delegation_ends_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    tenant_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.variables (
    id text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);
COMMENT ON TABLE public.variables IS 'Its id is the instance''s, and the name as JSON text.';
ALTER TABLE ONLY public.procrastinate_events ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_events_id_seq'::regclass);
ALTER TABLE ONLY public.procrastinate_jobs ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_jobs_id_seq'::regclass);
ALTER TABLE ONLY public.procrastinate_periodic_defers ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_periodic_defers_id_seq'::regclass);
ALTER TABLE ONLY public.tortoise_migrations ALTER COLUMN id SET DEFAULT nextval('public.tortoise_migrations_id_seq'::regclass);
INSERT INTO public.activities (id, record) VALUES
	('664a7b30038369e6838338f3c.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b30038369e6838338f3c.0000002', '{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"work","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b30038369e6838338f3c.0000003', '{"sequence":3,"action":"STEP_OVERDUE","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"work","actor_id":null,"details":null}'),
	('664a7b303056a48df7c370cd5.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b303056a48df7c370cd5.0000002', '{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"work","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b30497176991074fa3b5.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f4326ed76a02cf68f3","details":null}'),
	('664a7b30497176991074fa3b5.0000002', '{"sequence":2,"action":"STEP_FLAGGED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"work","actor_id":null,"details":{"reason":"Nobody is eligible: it takes an active person who may complete steps."}}'),
	('664a7b3061359ae786d818b8a.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b3061359ae786d818b8a.0000002', '{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"ask","actor_id":null,"details":{"userIds":["664a7b2f4326ed76a02cf68f3"],"count":1}}'),
	('664a7b3061359ae786d818b8a.0000003', '{"sequence":3,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"ask","actor_id":"664a7b2f4326ed76a02cf68f3","details":{"outcome":"COMPLETED"}}'),
	('664a7b3061359ae786d818b8a.0000004', '{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"work","actor_id":null,"details":{"userIds":["664a7b2f68bec941894c37c55","664a7b2f949cadb2c2a0351e0","664a7b2facde9d0b4aaaad61b"],"count":3}}'),
	('664a7b3061359ae786d818b8a.0000005', '{"sequence":5,"action":"STEP_CLAIMED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"work","actor_id":"664a7b2f949cadb2c2a0351e0","details":null}'),
	('664a7b309899ae1df0babac23.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b309899ae1df0babac23.0000002', '{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"sign","actor_id":null,"details":{"userIds":["664a7b2f949cadb2c2a0351e0"],"count":1}}'),
	('664a7b30c3ab8204e2e3ea4f5.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b30c3ab8204e2e3ea4f5.0000002', '{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"sign","actor_id":null,"details":{"userIds":["664a7b2f949cadb2c2a0351e0","664a7b2facde9d0b4aaaad61b","664a7b2f768f392765f9ea896"],"count":3}}'),
	('664a7b30c3ab8204e2e3ea4f5.0000003', '{"sequence":3,"action":"STEP_VOTED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"sign","actor_id":"664a7b2f768f392765f9ea896","details":{"outcome":"APPROVED","comment":"For Fin.","onBehalfOfId":"664a7b2facde9d0b4aaaad61b"}}'),
	('664a7b30dd0ed8bc8a5ad5039.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b30dd0ed8bc8a5ad5039.0000002', '{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"fork","actor_id":null,"details":null}'),
	('664a7b30dd0ed8bc8a5ad5039.0000003', '{"sequence":3,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"left","actor_id":null,"details":null}'),
	('664a7b30dd0ed8bc8a5ad5039.0000004', '{"sequence":4,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"right","actor_id":null,"details":null}'),
	('664a7b30dd0ed8bc8a5ad5039.0000005', '{"sequence":5,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":4,"step_id":"work","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b30dd0ed8bc8a5ad5039.0000006', '{"sequence":6,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":5,"step_id":"work","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b30dd0ed8bc8a5ad5039.0000007', '{"sequence":7,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":5,"step_id":"work","actor_id":"664a7b2f768f392765f9ea896","details":{"outcome":"COMPLETED","comment":"Second visit."}}'),
	('664a7b3101d6c9c8cf0c1e529.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b3101d6c9c8cf0c1e529.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"each","actor_id":null,"details":null}'),
	('664a7b3109cefb0ff5b1de2ba.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":null,"details":null}'),
	('664a7b3109cefb0ff5b1de2ba.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}'),
	('664a7b310dc2dc971daadbd3e.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":null,"details":null}'),
	('664a7b310dc2dc971daadbd3e.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}'),
	('664a7b311cd1b961a7026f45c.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b311cd1b961a7026f45c.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"each","actor_id":null,"details":null}'),
	('664a7b313afd487df2f8e932e.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b313afd487df2f8e932e.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"each","actor_id":null,"details":null}'),
	('664a7b313afd487df2f8e932e.0000003', '{"sequence":3,"action":"STEP_FAILED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"each","actor_id":null,"details":{"code":"ITEMS_FAILED"}}'),
	('664a7b313afd487df2f8e932e.0000004', '{"sequence":4,"action":"WORKFLOW_FAILED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":null,"details":{"code":"ITEMS_FAILED","message":"1 of 2 items failed. Item 1: The server answered with status 400.","stepId":"each"}}'),
	('664a7b313afd487df2f8e932e.0000005', '{"sequence":5,"action":"WORKFLOW_MIGRATED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2eefe884ef78d32dbfd","details":{"from":1,"to":2}}'),
	('664a7b316fb03eaac740c7053.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b316fb03eaac740c7053.0000002', '{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"set","actor_id":null,"details":null}'),
	('664a7b316fb03eaac740c7053.0000003', '{"sequence":3,"action":"WORKFLOW_COMPLETED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":null,"details":null}'),
	('664a7b318597f5b9f1ef8894f.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b318597f5b9f1ef8894f.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"first","actor_id":null,"details":null}'),
	('664a7b318597f5b9f1ef8894f.0000003', '{"sequence":3,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"first","actor_id":null,"details":null}'),
	('664a7b318597f5b9f1ef8894f.0000004', '{"sequence":4,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"second","actor_id":null,"details":null}'),
	('664a7b318597f5b9f1ef8894f.0000005', '{"sequence":5,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"second","actor_id":null,"details":null}'),
	('664a7b318597f5b9f1ef8894f.0000006', '{"sequence":6,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"third","actor_id":null,"details":null}'),
	('664a7b318597f5b9f1ef8894f.0000007', '{"sequence":7,"action":"STEP_FAILED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"third","actor_id":null,"details":{"code":"HTTP_ERROR"}}'),
	('664a7b318597f5b9f1ef8894f.0000008', '{"sequence":8,"action":"WORKFLOW_CANCELLING","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":null,"details":{"reason":"The server answered with status 400."}}'),
	('664a7b318597f5b9f1ef8894f.0000009', '{"sequence":9,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":4,"step_id":"second","actor_id":null,"details":{"compensates":2}}'),
	('664a7b318597f5b9f1ef8894f.0000010', '{"sequence":10,"action":"COMPENSATION_FAILED","at":"2030-01-07T09:02:00Z","execution":4,"step_id":"second","actor_id":null,"details":{"code":"HTTP_ERROR"}}'),
	('664a7b31a6960d0a2f20e5e3b.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b31a6960d0a2f20e5e3b.0000002', '{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"fork","actor_id":null,"details":null}'),
	('664a7b31a6960d0a2f20e5e3b.0000003', '{"sequence":3,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"late","actor_id":null,"details":null}'),
	('664a7b31a6960d0a2f20e5e3b.0000004', '{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"work","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b31a6960d0a2f20e5e3b.0000005', '{"sequence":5,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"work","actor_id":"664a7b2f768f392765f9ea896","details":{"outcome":"COMPLETED"}}'),
	('664a7b31a6960d0a2f20e5e3b.0000006', '{"sequence":6,"action":"STEP_CANCELLED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"late","actor_id":null,"details":{"reason":"Another branch reached ''race'' first."}}'),
	('664a7b31a6960d0a2f20e5e3b.0000007', '{"sequence":7,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":4,"step_id":"race","actor_id":null,"details":null}'),
	('664a7b31a6960d0a2f20e5e3b.0000008', '{"sequence":8,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":5,"step_id":"late","actor_id":null,"details":{"compensates":2}}'),
	('664a7b31a6960d0a2f20e5e3b.0000009', '{"sequence":9,"action":"COMPENSATION_FAILED","at":"2030-01-07T09:02:00Z","execution":5,"step_id":"late","actor_id":null,"details":{"code":"HTTP_ERROR"}}'),
	('664a7b31a6960d0a2f20e5e3b.0000010', '{"sequence":10,"action":"WORKFLOW_FAILED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":null,"details":{"code":"COMPENSATION_FAILED","message":"late could not be undone. The server answered with status 400.","stepId":"late"}}'),
	('664a7b31f3fb27a9a503f7b5f.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b31f3fb27a9a503f7b5f.0000002', '{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"fork","actor_id":null,"details":null}'),
	('664a7b31f3fb27a9a503f7b5f.0000003', '{"sequence":3,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"sign","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b31f3fb27a9a503f7b5f.0000004', '{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"work","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b31ef7ac42c6ac1cfe9c.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":null,"details":null}'),
	('664a7b31ef7ac42c6ac1cfe9c.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"open","actor_id":null,"details":null}'),
	('664a7b31ef7ac42c6ac1cfe9c.0000003', '{"sequence":3,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"open","actor_id":null,"details":null}'),
	('664a7b31ef7ac42c6ac1cfe9c.0000004', '{"sequence":4,"action":"WORKFLOW_COMPLETED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":null,"details":null}'),
	('664a7b31f3fb27a9a503f7b5f.0000005', '{"sequence":5,"action":"STEP_REJECTED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"sign","actor_id":"664a7b2f768f392765f9ea896","details":{"outcome":"REJECTED"}}'),
	('664a7b31f3fb27a9a503f7b5f.0000006', '{"sequence":6,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":4,"step_id":"appeal","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b32035c1a6152658a7f6.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":null,"details":null}'),
	('664a7b32035c1a6152658a7f6.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}'),
	('664a7b321aa800ef500361eb7.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b321aa800ef500361eb7.0000002', '{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"fork","actor_id":null,"details":null}'),
	('664a7b321aa800ef500361eb7.0000003', '{"sequence":3,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"sign","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b321aa800ef500361eb7.0000004', '{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"work","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b321aa800ef500361eb7.0000005', '{"sequence":5,"action":"STEP_REJECTED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"sign","actor_id":"664a7b2f768f392765f9ea896","details":{"outcome":"REJECTED"}}'),
	('664a7b321aa800ef500361eb7.0000006', '{"sequence":6,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":4,"step_id":"appeal","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b321aa800ef500361eb7.0000007', '{"sequence":7,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":4,"step_id":"appeal","actor_id":"664a7b2f768f392765f9ea896","details":{"outcome":"COMPLETED"}}'),
	('664a7b3237fb6bea3e39886e5.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b3237fb6bea3e39886e5.0000002', '{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"fork","actor_id":null,"details":null}'),
	('664a7b3237fb6bea3e39886e5.0000003', '{"sequence":3,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"fast","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b3237fb6bea3e39886e5.0000004', '{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"slow","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b3237fb6bea3e39886e5.0000005', '{"sequence":5,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":4,"step_id":"work","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b3237fb6bea3e39886e5.0000006', '{"sequence":6,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"fast","actor_id":"664a7b2f768f392765f9ea896","details":{"outcome":"COMPLETED"}}'),
	('664a7b3237fb6bea3e39886e5.0000007', '{"sequence":7,"action":"STEP_CANCELLED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"slow","actor_id":null,"details":{"reason":"Another branch reached ''race'' first."}}'),
	('664a7b3237fb6bea3e39886e5.0000008', '{"sequence":8,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":5,"step_id":"race","actor_id":null,"details":null}'),
	('664a7b32505739d74605f9461.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b32505739d74605f9461.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"crashed","actor_id":null,"details":null}'),
	('664a7b3267bcbaa5c40de3d43.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b3267bcbaa5c40de3d43.0000002', '{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"fork","actor_id":null,"details":null}'),
	('664a7b3267bcbaa5c40de3d43.0000003', '{"sequence":3,"action":"STEP_STARTED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"abandoned","actor_id":null,"details":null}'),
	('664a7b3267bcbaa5c40de3d43.0000004', '{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"work","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b32505739d74605f9461.0000003', '{"sequence":3,"action":"STEP_INTERRUPTED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"crashed","actor_id":null,"details":{"attempt":1}}'),
	('664a7b3267bcbaa5c40de3d43.0000005', '{"sequence":5,"action":"STEP_INTERRUPTED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"abandoned","actor_id":null,"details":{"attempt":1}}'),
	('664a7b3267bcbaa5c40de3d43.0000006', '{"sequence":6,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"work","actor_id":"664a7b2f768f392765f9ea896","details":{"outcome":"COMPLETED"}}'),
	('664a7b3267bcbaa5c40de3d43.0000007', '{"sequence":7,"action":"STEP_CANCELLED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"abandoned","actor_id":null,"details":{"reason":"Another branch reached ''race'' first."}}'),
	('664a7b3267bcbaa5c40de3d43.0000008', '{"sequence":8,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":4,"step_id":"race","actor_id":null,"details":null}'),
	('664a7b33b2a07b9752f11ac37.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b33b2a07b9752f11ac37.0000002', '{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"fork","actor_id":null,"details":null}'),
	('664a7b33b2a07b9752f11ac37.0000003', '{"sequence":3,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"fast","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b33b2a07b9752f11ac37.0000004', '{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"slow","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b33b2a07b9752f11ac37.0000005', '{"sequence":5,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":4,"step_id":"work","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b33cefe1193037622759.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b33cefe1193037622759.0000002', '{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"fork","actor_id":null,"details":null}'),
	('664a7b33cefe1193037622759.0000003', '{"sequence":3,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"sign","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b33cefe1193037622759.0000004', '{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"work","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b33eaa504d59039248c6.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:02:00Z","execution":null,"step_id":null,"actor_id":"664a7b2f68bec941894c37c55","details":null}'),
	('664a7b33eaa504d59039248c6.0000002', '{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":1,"step_id":"fork","actor_id":null,"details":null}'),
	('664a7b33eaa504d59039248c6.0000003', '{"sequence":3,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"draft","actor_id":null,"details":null}'),
	('664a7b33eaa504d59039248c6.0000004', '{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"left","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b33eaa504d59039248c6.0000005', '{"sequence":5,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":4,"step_id":"middle","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b33eaa504d59039248c6.0000006', '{"sequence":6,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":5,"step_id":"right","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b33eaa504d59039248c6.0000007', '{"sequence":7,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":6,"step_id":"sign","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b33eaa504d59039248c6.0000008', '{"sequence":8,"action":"STEP_REJECTED","at":"2030-01-07T09:02:00Z","execution":6,"step_id":"sign","actor_id":"664a7b2f768f392765f9ea896","details":{"outcome":"REJECTED"}}'),
	('664a7b33eaa504d59039248c6.0000009', '{"sequence":9,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":7,"step_id":"draft","actor_id":null,"details":null}'),
	('664a7b33eaa504d59039248c6.0000010', '{"sequence":10,"action":"STEP_ASSIGNED","at":"2030-01-07T09:02:00Z","execution":8,"step_id":"sign","actor_id":null,"details":{"userIds":["664a7b2f768f392765f9ea896"],"count":1}}'),
	('664a7b33eaa504d59039248c6.0000011', '{"sequence":11,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":3,"step_id":"left","actor_id":"664a7b2f768f392765f9ea896","details":{"outcome":"COMPLETED"}}'),
	('664a7b33b2a07b9752f11ac37.0000006', '{"sequence":6,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"fast","actor_id":"664a7b2f768f392765f9ea896","details":{"outcome":"COMPLETED"}}'),
	('664a7b33cefe1193037622759.0000005', '{"sequence":5,"action":"STEP_REJECTED","at":"2030-01-07T09:02:00Z","execution":2,"step_id":"sign","actor_id":"664a7b2f768f392765f9ea896","details":{"outcome":"REJECTED"}}'),
	('664a7b33eaa504d59039248c6.0000012', '{"sequence":12,"action":"STEP_COMPLETED","at":"2030-01-07T09:02:00Z","execution":5,"step_id":"right","actor_id":"664a7b2f768f392765f9ea896","details":{"outcome":"COMPLETED"}}');
INSERT INTO public.assignments (id, assignee_id, tenant_id, template_id, instance_id, execution_id, step_type, standing, deadline_at, inbox_order) VALUES
	('664a7b30038369e6838338f3c.0000001.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b2fe01465bc29fc9c3a7', '664a7b30038369e6838338f3c', '664a7b30038369e6838338f3c.0000001', 'MANUAL_TASK', 'AWAITED', '2030-01-07 09:01:00+00', '3020300107090100664a7b30038369e6838338f3c.0000001'),
	('664a7b303056a48df7c370cd5.0000001.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b301df14144bf02fbdcf', '664a7b303056a48df7c370cd5', '664a7b303056a48df7c370cd5.0000001', 'MANUAL_TASK', 'AWAITED', '2030-01-09 09:02:00+00', '3020300109090200664a7b303056a48df7c370cd5.0000001'),
	('664a7b30497176991074fa3b5.0000001.flagged:664a7b2eed70314c0b22c5104', 'flagged:664a7b2eed70314c0b22c5104', '664a7b2eed70314c0b22c5104', '664a7b30360815fd48a0722f3', '664a7b30497176991074fa3b5', '664a7b30497176991074fa3b5.0000001', 'MANUAL_TASK', 'AWAITED', NULL, '3120300107090200664a7b30497176991074fa3b5.0000001'),
	('664a7b30497176991074fa3b5.0000001.664a7b2f4326ed76a02cf68f3', '664a7b2f4326ed76a02cf68f3', '664a7b2eed70314c0b22c5104', '664a7b30360815fd48a0722f3', '664a7b30497176991074fa3b5', '664a7b30497176991074fa3b5.0000001', 'MANUAL_TASK', 'WATCHED', NULL, '3120300107090200664a7b30497176991074fa3b5.0000001'),
	('664a7b3061359ae786d818b8a.0000001.664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', '664a7b2eed70314c0b22c5104', '664a7b304f231bb48b48efb55', '664a7b3061359ae786d818b8a', '664a7b3061359ae786d818b8a.0000001', 'DATA_COLLECTION', 'PAST', NULL, '3120300107090200664a7b3061359ae786d818b8a.0000001'),
	('664a7b3061359ae786d818b8a.0000001.664a7b2f4326ed76a02cf68f3', '664a7b2f4326ed76a02cf68f3', '664a7b2eed70314c0b22c5104', '664a7b304f231bb48b48efb55', '664a7b3061359ae786d818b8a', '664a7b3061359ae786d818b8a.0000001', 'DATA_COLLECTION', 'PAST', NULL, '3120300107090200664a7b3061359ae786d818b8a.0000001'),
	('664a7b3061359ae786d818b8a.0000002.664a7b2f949cadb2c2a0351e0', '664a7b2f949cadb2c2a0351e0', '664a7b2eed70314c0b22c5104', '664a7b304f231bb48b48efb55', '664a7b3061359ae786d818b8a', '664a7b3061359ae786d818b8a.0000002', 'MANUAL_TASK', 'AWAITED', NULL, '3120300107090200664a7b3061359ae786d818b8a.0000002'),
	('664a7b3061359ae786d818b8a.0000002.664a7b2fc0d6c5ec0a252fd82', '664a7b2fc0d6c5ec0a252fd82', '664a7b2eed70314c0b22c5104', '664a7b304f231bb48b48efb55', '664a7b3061359ae786d818b8a', '664a7b3061359ae786d818b8a.0000002', 'MANUAL_TASK', 'WATCHED', NULL, '3120300107090200664a7b3061359ae786d818b8a.0000002'),
	('664a7b3061359ae786d818b8a.0000002.664a7b2facde9d0b4aaaad61b', '664a7b2facde9d0b4aaaad61b', '664a7b2eed70314c0b22c5104', '664a7b304f231bb48b48efb55', '664a7b3061359ae786d818b8a', '664a7b3061359ae786d818b8a.0000002', 'MANUAL_TASK', 'WATCHED', NULL, '3120300107090200664a7b3061359ae786d818b8a.0000002'),
	('664a7b3061359ae786d818b8a.0000002.664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', '664a7b2eed70314c0b22c5104', '664a7b304f231bb48b48efb55', '664a7b3061359ae786d818b8a', '664a7b3061359ae786d818b8a.0000002', 'MANUAL_TASK', 'WATCHED', NULL, '3120300107090200664a7b3061359ae786d818b8a.0000002'),
	('664a7b309899ae1df0babac23.0000001.664a7b2f949cadb2c2a0351e0', '664a7b2f949cadb2c2a0351e0', '664a7b2eed70314c0b22c5104', '664a7b30830e554906d18eee7', '664a7b309899ae1df0babac23', '664a7b309899ae1df0babac23.0000001', 'APPROVAL', 'AWAITED', NULL, '3120300107090200664a7b309899ae1df0babac23.0000001'),
	('664a7b309899ae1df0babac23.0000001.664a7b2fc0d6c5ec0a252fd82', '664a7b2fc0d6c5ec0a252fd82', '664a7b2eed70314c0b22c5104', '664a7b30830e554906d18eee7', '664a7b309899ae1df0babac23', '664a7b309899ae1df0babac23.0000001', 'APPROVAL', 'WATCHED', NULL, '3120300107090200664a7b309899ae1df0babac23.0000001'),
	('664a7b30c3ab8204e2e3ea4f5.0000001.664a7b2f949cadb2c2a0351e0', '664a7b2f949cadb2c2a0351e0', '664a7b2eed70314c0b22c5104', '664a7b30aa1878b0f262fd494', '664a7b30c3ab8204e2e3ea4f5', '664a7b30c3ab8204e2e3ea4f5.0000001', 'APPROVAL', 'AWAITED', NULL, '3120300107090200664a7b30c3ab8204e2e3ea4f5.0000001'),
	('664a7b30c3ab8204e2e3ea4f5.0000001.664a7b2fc0d6c5ec0a252fd82', '664a7b2fc0d6c5ec0a252fd82', '664a7b2eed70314c0b22c5104', '664a7b30aa1878b0f262fd494', '664a7b30c3ab8204e2e3ea4f5', '664a7b30c3ab8204e2e3ea4f5.0000001', 'APPROVAL', 'WATCHED', NULL, '3120300107090200664a7b30c3ab8204e2e3ea4f5.0000001'),
	('664a7b30c3ab8204e2e3ea4f5.0000001.664a7b2facde9d0b4aaaad61b', '664a7b2facde9d0b4aaaad61b', '664a7b2eed70314c0b22c5104', '664a7b30aa1878b0f262fd494', '664a7b30c3ab8204e2e3ea4f5', '664a7b30c3ab8204e2e3ea4f5.0000001', 'APPROVAL', 'PAST', NULL, '3120300107090200664a7b30c3ab8204e2e3ea4f5.0000001'),
	('664a7b30c3ab8204e2e3ea4f5.0000001.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b30aa1878b0f262fd494', '664a7b30c3ab8204e2e3ea4f5', '664a7b30c3ab8204e2e3ea4f5.0000001', 'APPROVAL', 'PAST', NULL, '3120300107090200664a7b30c3ab8204e2e3ea4f5.0000001'),
	('664a7b30dd0ed8bc8a5ad5039.0000004.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b30cf5ebcc4a4da59e10', '664a7b30dd0ed8bc8a5ad5039', '664a7b30dd0ed8bc8a5ad5039.0000004', 'MANUAL_TASK', 'AWAITED', NULL, '3120300107090200664a7b30dd0ed8bc8a5ad5039.0000004'),
	('664a7b30dd0ed8bc8a5ad5039.0000005.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b30cf5ebcc4a4da59e10', '664a7b30dd0ed8bc8a5ad5039', '664a7b30dd0ed8bc8a5ad5039.0000005', 'MANUAL_TASK', 'PAST', NULL, '3120300107090200664a7b30dd0ed8bc8a5ad5039.0000005'),
	('664a7b31a6960d0a2f20e5e3b.0000003.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b31919670b143ff0afbb', '664a7b31a6960d0a2f20e5e3b', '664a7b31a6960d0a2f20e5e3b.0000003', 'MANUAL_TASK', 'PAST', NULL, '3120300107090200664a7b31a6960d0a2f20e5e3b.0000003'),
	('664a7b31f3fb27a9a503f7b5f.0000003.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b31dd96a51b988595dfd', '664a7b31f3fb27a9a503f7b5f', '664a7b31f3fb27a9a503f7b5f.0000003', 'MANUAL_TASK', 'AWAITED', NULL, '3120300107090200664a7b31f3fb27a9a503f7b5f.0000003'),
	('664a7b31f3fb27a9a503f7b5f.0000002.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b31dd96a51b988595dfd', '664a7b31f3fb27a9a503f7b5f', '664a7b31f3fb27a9a503f7b5f.0000002', 'APPROVAL', 'PAST', NULL, '3120300107090200664a7b31f3fb27a9a503f7b5f.0000002'),
	('664a7b31f3fb27a9a503f7b5f.0000004.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b31dd96a51b988595dfd', '664a7b31f3fb27a9a503f7b5f', '664a7b31f3fb27a9a503f7b5f.0000004', 'MANUAL_TASK', 'AWAITED', NULL, '3120300107090200664a7b31f3fb27a9a503f7b5f.0000004'),
	('664a7b321aa800ef500361eb7.0000002.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b320a2a2a3ed6799a726', '664a7b321aa800ef500361eb7', '664a7b321aa800ef500361eb7.0000002', 'APPROVAL', 'PAST', NULL, '3120300107090200664a7b321aa800ef500361eb7.0000002'),
	('664a7b321aa800ef500361eb7.0000003.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b320a2a2a3ed6799a726', '664a7b321aa800ef500361eb7', '664a7b321aa800ef500361eb7.0000003', 'MANUAL_TASK', 'AWAITED', NULL, '3120300107090200664a7b321aa800ef500361eb7.0000003'),
	('664a7b321aa800ef500361eb7.0000004.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b320a2a2a3ed6799a726', '664a7b321aa800ef500361eb7', '664a7b321aa800ef500361eb7.0000004', 'MANUAL_TASK', 'PAST', NULL, '3120300107090200664a7b321aa800ef500361eb7.0000004'),
	('664a7b3237fb6bea3e39886e5.0000004.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b32285cc628ebfdbf589', '664a7b3237fb6bea3e39886e5', '664a7b3237fb6bea3e39886e5.0000004', 'MANUAL_TASK', 'AWAITED', NULL, '3120300107090200664a7b3237fb6bea3e39886e5.0000004'),
	('664a7b3237fb6bea3e39886e5.0000002.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b32285cc628ebfdbf589', '664a7b3237fb6bea3e39886e5', '664a7b3237fb6bea3e39886e5.0000002', 'MANUAL_TASK', 'PAST', NULL, '3120300107090200664a7b3237fb6bea3e39886e5.0000002'),
	('664a7b3237fb6bea3e39886e5.0000003.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b32285cc628ebfdbf589', '664a7b3237fb6bea3e39886e5', '664a7b3237fb6bea3e39886e5.0000003', 'MANUAL_TASK', 'PAST', NULL, '3120300107090200664a7b3237fb6bea3e39886e5.0000003'),
	('664a7b3267bcbaa5c40de3d43.0000003.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b3256b94fa52130dce26', '664a7b3267bcbaa5c40de3d43', '664a7b3267bcbaa5c40de3d43.0000003', 'MANUAL_TASK', 'PAST', NULL, '3120300107090200664a7b3267bcbaa5c40de3d43.0000003'),
	('664a7b33b2a07b9752f11ac37.0000003.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b338f71473dc2ffd9a9c', '664a7b33b2a07b9752f11ac37', '664a7b33b2a07b9752f11ac37.0000003', 'MANUAL_TASK', 'AWAITED', NULL, '3120300107090200664a7b33b2a07b9752f11ac37.0000003'),
	('664a7b33b2a07b9752f11ac37.0000004.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b338f71473dc2ffd9a9c', '664a7b33b2a07b9752f11ac37', '664a7b33b2a07b9752f11ac37.0000004', 'MANUAL_TASK', 'AWAITED', NULL, '3120300107090200664a7b33b2a07b9752f11ac37.0000004'),
	('664a7b33cefe1193037622759.0000003.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b33ba945278598246ad7', '664a7b33cefe1193037622759', '664a7b33cefe1193037622759.0000003', 'MANUAL_TASK', 'AWAITED', NULL, '3120300107090200664a7b33cefe1193037622759.0000003'),
	('664a7b33eaa504d59039248c6.0000004.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b33d5ff5613b14ff4e63', '664a7b33eaa504d59039248c6', '664a7b33eaa504d59039248c6.0000004', 'MANUAL_TASK', 'AWAITED', NULL, '3120300107090200664a7b33eaa504d59039248c6.0000004'),
	('664a7b33eaa504d59039248c6.0000006.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b33d5ff5613b14ff4e63', '664a7b33eaa504d59039248c6', '664a7b33eaa504d59039248c6.0000006', 'APPROVAL', 'PAST', NULL, '3120300107090200664a7b33eaa504d59039248c6.0000006'),
	('664a7b33eaa504d59039248c6.0000008.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b33d5ff5613b14ff4e63', '664a7b33eaa504d59039248c6', '664a7b33eaa504d59039248c6.0000008', 'APPROVAL', 'AWAITED', NULL, '3120300107090200664a7b33eaa504d59039248c6.0000008'),
	('664a7b33eaa504d59039248c6.0000003.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b33d5ff5613b14ff4e63', '664a7b33eaa504d59039248c6', '664a7b33eaa504d59039248c6.0000003', 'MANUAL_TASK', 'PAST', NULL, '3120300107090200664a7b33eaa504d59039248c6.0000003'),
	('664a7b33b2a07b9752f11ac37.0000002.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b338f71473dc2ffd9a9c', '664a7b33b2a07b9752f11ac37', '664a7b33b2a07b9752f11ac37.0000002', 'MANUAL_TASK', 'PAST', NULL, '3120300107090200664a7b33b2a07b9752f11ac37.0000002'),
	('664a7b33cefe1193037622759.0000002.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b33ba945278598246ad7', '664a7b33cefe1193037622759', '664a7b33cefe1193037622759.0000002', 'APPROVAL', 'PAST', NULL, '3120300107090200664a7b33cefe1193037622759.0000002'),
	('664a7b33eaa504d59039248c6.0000005.664a7b2f768f392765f9ea896', '664a7b2f768f392765f9ea896', '664a7b2eed70314c0b22c5104', '664a7b33d5ff5613b14ff4e63', '664a7b33eaa504d59039248c6', '664a7b33eaa504d59039248c6.0000005', 'MANUAL_TASK', 'PAST', NULL, '3120300107090200664a7b33eaa504d59039248c6.0000005');
INSERT INTO public.attempts (id, record) VALUES
	('664a7b313afd487df2f8e932e.0000001-1.0000003.0000001', '{"execution":1,"item":1,"number":1,"started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"}}'),
	('664a7b318597f5b9f1ef8894f.0000003.0000004.0000001', '{"execution":3,"item":null,"number":1,"started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"}}'),
	('664a7b318597f5b9f1ef8894f.0000004.0000005.0000001', '{"execution":4,"item":null,"number":1,"started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"}}'),
	('664a7b31a6960d0a2f20e5e3b.0000005.0000004.0000001', '{"execution":5,"item":null,"number":1,"started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\n{\"id\": 7}"}}'),
	('664a7b32505739d74605f9461.0000001.0000002.0000001', '{"execution":1,"item":null,"number":1,"started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","error":{"code":"WORKER_LOST","message":"The worker was lost during this attempt."}}'),
	('664a7b3267bcbaa5c40de3d43.0000002.0000002.0000001', '{"execution":2,"item":null,"number":1,"started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","error":{"code":"WORKER_LOST","message":"The worker was lost during this attempt."}}');
INSERT INTO public.audit_entries (id, tenant_id, at, actor_id, action, subject_type, subject_id, details) VALUES
	('664a7b2ef0c2ecfecc5fc49c5', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', NULL, 'USER_CREATED', 'USER', '664a7b2eefe884ef78d32dbfd', '{"email":"admin@localhost","name":"Administrator","roles":["admin"]}'),
	('664a7b2efbcbabfa649629ba5', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', NULL, 'TOKEN_CREATED', 'CREDENTIAL', 'WAYPOST_ADMIN_TOKEN', NULL),
	('664a7b2f4913610adfd8967b5', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'USER_CREATED', 'USER', '664a7b2f4326ed76a02cf68f3', '{"email":"max@example.com","name":"Max","roles":["member"]}'),
	('664a7b2f6262828e732177d5b', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'TOKEN_CREATED', 'CREDENTIAL', '664a7b2f623a1ca7219bf22c8', '{"name":"test","user":"max@example.com"}'),
	('664a7b2f6b69928064954ce8f', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'USER_CREATED', 'USER', '664a7b2f68bec941894c37c55', '{"email":"ana@example.com","name":"Ana","managerId":"664a7b2f4326ed76a02cf68f3","roles":["member"]}'),
	('664a7b2f72a6e2e721904f3bd', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'TOKEN_CREATED', 'CREDENTIAL', '664a7b2f72735f37d255c1b64', '{"name":"test","user":"ana@example.com"}'),
	('664a7b2f79a228500b3e28ba5', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'USER_CREATED', 'USER', '664a7b2f768f392765f9ea896', '{"email":"lee@example.com","name":"Lee","roles":["member"]}'),
	('664a7b2f879daf15b64d48887', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'TOKEN_CREATED', 'CREDENTIAL', '664a7b2f875ab46c76b94356a', '{"name":"test","user":"lee@example.com"}'),
	('664a7b2f99381a013edeb8255', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'USER_CREATED', 'USER', '664a7b2f949cadb2c2a0351e0', '{"email":"fay@example.com","name":"Fay","roles":["member"]}'),
	('664a7b2fa948b9e17fcb2b70b', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'TOKEN_CREATED', 'CREDENTIAL', '664a7b2fa8a5cc6b6476a83dd', '{"name":"test","user":"fay@example.com"}'),
	('664a7b2faf0937084acf6a654', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'USER_CREATED', 'USER', '664a7b2facde9d0b4aaaad61b', '{"email":"fin@example.com","name":"Fin","roles":["member"]}'),
	('664a7b2fba0cb55ee1a2b2653', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'TOKEN_CREATED', 'CREDENTIAL', '664a7b2fb9e5eb21ce42e143a', '{"name":"test","user":"fin@example.com"}'),
	('664a7b2fc3c67bbb59a93dc89', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'GROUP_CREATED', 'GROUP', '664a7b2fc0d6c5ec0a252fd82', '{"name":"finance","added":["664a7b2f68bec941894c37c55","664a7b2f949cadb2c2a0351e0","664a7b2facde9d0b4aaaad61b"]}'),
	('664a7b2fd0b27b127b615425c', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'SECRET_SET', 'SECRET', '664a7b2fcf35be3b4d1ad4d61', '{"name":"OUTSIDE"}'),
	('664a7b2fd5c8145fb68e4f3b1', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'SECRET_SET', 'SECRET', '664a7b2fd5a1671d08460aa6c', '{"name":"TOKEN"}'),
	('664a7b2fe1ab4f73167f4b942', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b2fe01465bc29fc9c3a7', '{"name":"overdue"}'),
	('664a7b2ff09219addb8e492a4', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b2fe01465bc29fc9c3a7', '{"name":"overdue","version":1}'),
	('664a7b30038369e6838338f3c.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:00:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b30038369e6838338f3c', NULL),
	('664a7b301e1a5b4d4c6954cdc', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b301df14144bf02fbdcf', '{"name":"deadlines"}'),
	('664a7b3026541460796a137c9', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b301df14144bf02fbdcf', '{"name":"deadlines","version":1}'),
	('664a7b303056a48df7c370cd5.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b303056a48df7c370cd5', NULL),
	('664a7b303634e2455d7b29fa4', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b30360815fd48a0722f3', '{"name":"flagged"}'),
	('664a7b303e0fe086182be849f', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b30360815fd48a0722f3', '{"name":"flagged","version":1}'),
	('664a7b30497176991074fa3b5.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f4326ed76a02cf68f3', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b30497176991074fa3b5', NULL),
	('664a7b304fcde0ca342503ac0', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b304f231bb48b48efb55', '{"name":"claimed"}'),
	('664a7b3056f371468c767aeaf', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b304f231bb48b48efb55', '{"name":"claimed","version":1}'),
	('664a7b3061359ae786d818b8a.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b3061359ae786d818b8a', NULL),
	('664a7b3061359ae786d818b8a.0000003', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f4326ed76a02cf68f3', 'STEP_COMPLETED', 'INSTANCE', '664a7b3061359ae786d818b8a', '{"stepId":"ask","outcome":"COMPLETED"}'),
	('664a7b3061359ae786d818b8a.0000005', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f949cadb2c2a0351e0', 'STEP_CLAIMED', 'INSTANCE', '664a7b3061359ae786d818b8a', '{"stepId":"work"}'),
	('664a7b3083e00fa81942f58ff', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b30830e554906d18eee7', '{"name":"within"}'),
	('664a7b308e3765a3759d29b24', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b30830e554906d18eee7', '{"name":"within","version":1}'),
	('664a7b309899ae1df0babac23.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b309899ae1df0babac23', NULL),
	('664a7b30a49ea613469225886', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2facde9d0b4aaaad61b', 'DELEGATION_SET', 'USER', '664a7b2facde9d0b4aaaad61b', '{"delegate":"lee@example.com","startsAt":"2030-01-07T09:02:00+00:00","endsAt":"2030-02-06T09:02:00+00:00"}'),
	('664a7b30aa8f861a5c523c74d', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b30aa1878b0f262fd494', '{"name":"delegated"}'),
	('664a7b30b86a41f3707aa297b', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b30aa1878b0f262fd494', '{"name":"delegated","version":1}'),
	('664a7b30c3ab8204e2e3ea4f5.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b30c3ab8204e2e3ea4f5', NULL),
	('664a7b30c3ab8204e2e3ea4f5.0000003', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f768f392765f9ea896', 'STEP_VOTED', 'INSTANCE', '664a7b30c3ab8204e2e3ea4f5', '{"stepId":"sign","outcome":"APPROVED","comment":"For Fin.","onBehalfOfId":"664a7b2facde9d0b4aaaad61b"}'),
	('664a7b30cf89268eebc1d51a6', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b30cf5ebcc4a4da59e10', '{"name":"outrun"}'),
	('664a7b30d63fb98c38e276a21', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b30cf5ebcc4a4da59e10', '{"name":"outrun","version":1}'),
	('664a7b30dd0ed8bc8a5ad5039.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b30dd0ed8bc8a5ad5039', NULL),
	('664a7b30dd0ed8bc8a5ad5039.0000007', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f768f392765f9ea896', 'STEP_COMPLETED', 'INSTANCE', '664a7b30dd0ed8bc8a5ad5039', '{"stepId":"work","outcome":"COMPLETED","comment":"Second visit."}'),
	('664a7b3101d6c9c8cf0c1e529.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b3101d6c9c8cf0c1e529', NULL),
	('664a7b311cd1b961a7026f45c.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b311cd1b961a7026f45c', NULL),
	('664a7b313afd487df2f8e932e.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b313afd487df2f8e932e', NULL),
	('664a7b313afd487df2f8e932e.0000005', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'WORKFLOW_MIGRATED', 'INSTANCE', '664a7b313afd487df2f8e932e', '{"from":1,"to":2}'),
	('664a7b316fb03eaac740c7053.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b316fb03eaac740c7053', NULL),
	('664a7b318597f5b9f1ef8894f.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b318597f5b9f1ef8894f', NULL),
	('664a7b31a6960d0a2f20e5e3b.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b31a6960d0a2f20e5e3b', NULL),
	('664a7b31a6960d0a2f20e5e3b.0000005', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f768f392765f9ea896', 'STEP_COMPLETED', 'INSTANCE', '664a7b31a6960d0a2f20e5e3b', '{"stepId":"work","outcome":"COMPLETED"}'),
	('664a7b31f3fb27a9a503f7b5f.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b31f3fb27a9a503f7b5f', NULL),
	('664a7b31f3fb27a9a503f7b5f.0000005', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f768f392765f9ea896', 'STEP_REJECTED', 'INSTANCE', '664a7b31f3fb27a9a503f7b5f', '{"stepId":"sign","outcome":"REJECTED"}'),
	('664a7b321aa800ef500361eb7.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b321aa800ef500361eb7', NULL),
	('664a7b321aa800ef500361eb7.0000005', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f768f392765f9ea896', 'STEP_REJECTED', 'INSTANCE', '664a7b321aa800ef500361eb7', '{"stepId":"sign","outcome":"REJECTED"}'),
	('664a7b321aa800ef500361eb7.0000007', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f768f392765f9ea896', 'STEP_COMPLETED', 'INSTANCE', '664a7b321aa800ef500361eb7', '{"stepId":"appeal","outcome":"COMPLETED"}'),
	('664a7b3237fb6bea3e39886e5.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b3237fb6bea3e39886e5', NULL),
	('664a7b3237fb6bea3e39886e5.0000006', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f768f392765f9ea896', 'STEP_COMPLETED', 'INSTANCE', '664a7b3237fb6bea3e39886e5', '{"stepId":"fast","outcome":"COMPLETED"}'),
	('664a7b32505739d74605f9461.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b32505739d74605f9461', NULL),
	('664a7b3267bcbaa5c40de3d43.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b3267bcbaa5c40de3d43', NULL),
	('664a7b30e782955b74da0e4e1', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b30e6654506e9ec7beec', '{"name":"child"}'),
	('664a7b30eeb717e571feb2cc4', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b30e6654506e9ec7beec', '{"name":"child","version":1}'),
	('664a7b30f30a10d25738afc4b', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b30f2d11a4677ccb8193', '{"name":"child_items"}'),
	('664a7b30f925c75092806f327', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b30f2d11a4677ccb8193', '{"name":"child_items","version":1}'),
	('664a7b310e97ab4c8d05d137d', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b310e3661680577cd680', '{"name":"rate_limited"}'),
	('664a7b3114fd7145e170ca08c', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b310e3661680577cd680', '{"name":"rate_limited","version":1}'),
	('664a7b3128ef515c8c47c6f13', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b3127fea530f1e4d8acd', '{"name":"migrated"}'),
	('664a7b312ef0e2d09c21a0239', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b3127fea530f1e4d8acd', '{"name":"migrated","version":1}'),
	('664a7b314c020646fd478db6d', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_UPDATED', 'TEMPLATE', '664a7b3127fea530f1e4d8acd', '{"name":"migrated","version":1}'),
	('664a7b31552b34b5009b6d76e', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b3127fea530f1e4d8acd', '{"name":"migrated","version":2}'),
	('664a7b319e3b5a56489cfc7c1', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b31919670b143ff0afbb', '{"name":"late_output","version":1}'),
	('664a7b31c14742dc0dcb1f556', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b31bfc613c60e75767c6', '{"name":"on_order"}'),
	('664a7b31c690c2eb630756291', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b31bfc613c60e75767c6', '{"name":"on_order","version":1}'),
	('664a7b31cb5b91119723e26b4', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b31cb352a5fc37c0e409', '{"name":"on_ticket"}'),
	('664a7b31d212450abc93cf1f9', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b31cb352a5fc37c0e409', '{"name":"on_ticket","version":1}'),
	('664a7b31ddd58952b2085b881', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b31dd96a51b988595dfd', '{"name":"blocked"}'),
	('664a7b320ac945a2d59d9d0e4', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b320a2a2a3ed6799a726', '{"name":"parked"}'),
	('664a7b321094cee040e26c362', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b320a2a2a3ed6799a726', '{"name":"parked","version":1}'),
	('664a7b3229c20107a03121f20', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b32285cc628ebfdbf589', '{"name":"lost_race"}'),
	('664a7b322ed9621720b26386a', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b32285cc628ebfdbf589', '{"name":"lost_race","version":1}'),
	('664a7b324270fc5935c27fa55', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b32424a6a08f858500b2', '{"name":"crashed"}'),
	('664a7b32474ef46b11de9463d', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b32424a6a08f858500b2', '{"name":"crashed","version":1}'),
	('664a7b316345982dd47630b67', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b316318455f731f3c7aa', '{"name":"completed"}'),
	('664a7b316835f8d9a1e536d0b', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b316318455f731f3c7aa', '{"name":"completed","version":1}'),
	('664a7b3174be85f84f0726868', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b31747eb98fdc4bd6e28', '{"name":"compensating"}'),
	('664a7b317d043cbabc5b49f0b', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b31747eb98fdc4bd6e28', '{"name":"compensating","version":1}'),
	('664a7b3191dae1677b612428e', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b31919670b143ff0afbb', '{"name":"late_output"}'),
	('664a7b31e8f7da0436aa7ec71', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b31dd96a51b988595dfd', '{"name":"blocked","version":1}'),
	('664a7b3256e68406fa0b566fe', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b3256b94fa52130dce26', '{"name":"abandoned"}'),
	('664a7b325e088f1aee7c34416', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b3256b94fa52130dce26', '{"name":"abandoned","version":1}'),
	('664a7b3267bcbaa5c40de3d43.0000006', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f768f392765f9ea896', 'STEP_COMPLETED', 'INSTANCE', '664a7b3267bcbaa5c40de3d43', '{"stepId":"work","outcome":"COMPLETED"}'),
	('664a7b3390965ba7767077656', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b338f71473dc2ffd9a9c', '{"name":"won_race"}'),
	('664a7b33a4a53ada17cc9cf29', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b338f71473dc2ffd9a9c', '{"name":"won_race","version":1}'),
	('664a7b33b2a07b9752f11ac37.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b33b2a07b9752f11ac37', NULL),
	('664a7b33bc1c28bc12209735f', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b33ba945278598246ad7', '{"name":"queued_block"}'),
	('664a7b33c4b932274e4d9b445', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b33ba945278598246ad7', '{"name":"queued_block","version":1}'),
	('664a7b33cefe1193037622759.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b33cefe1193037622759', NULL),
	('664a7b33d632497c04d2ea62f', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_CREATED', 'TEMPLATE', '664a7b33d5ff5613b14ff4e63', '{"name":"rework"}'),
	('664a7b33e09e25125f792e99a', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2eefe884ef78d32dbfd', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664a7b33d5ff5613b14ff4e63', '{"name":"rework","version":1}'),
	('664a7b33eaa504d59039248c6.0000001', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f68bec941894c37c55', 'WORKFLOW_STARTED', 'INSTANCE', '664a7b33eaa504d59039248c6', NULL),
	('664a7b33eaa504d59039248c6.0000008', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f768f392765f9ea896', 'STEP_REJECTED', 'INSTANCE', '664a7b33eaa504d59039248c6', '{"stepId":"sign","outcome":"REJECTED"}'),
	('664a7b33eaa504d59039248c6.0000011', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f768f392765f9ea896', 'STEP_COMPLETED', 'INSTANCE', '664a7b33eaa504d59039248c6', '{"stepId":"left","outcome":"COMPLETED"}'),
	('664a7b33b2a07b9752f11ac37.0000006', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f768f392765f9ea896', 'STEP_COMPLETED', 'INSTANCE', '664a7b33b2a07b9752f11ac37', '{"stepId":"fast","outcome":"COMPLETED"}'),
	('664a7b33cefe1193037622759.0000005', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f768f392765f9ea896', 'STEP_REJECTED', 'INSTANCE', '664a7b33cefe1193037622759', '{"stepId":"sign","outcome":"REJECTED"}'),
	('664a7b33eaa504d59039248c6.0000012', '664a7b2eed70314c0b22c5104', '2030-01-07 09:02:00+00', '664a7b2f768f392765f9ea896', 'STEP_COMPLETED', 'INSTANCE', '664a7b33eaa504d59039248c6', '{"stepId":"right","outcome":"COMPLETED"}');
INSERT INTO public.credentials (id, kind, name, digest, user_id, role_id, parent_id, created_at, expires_at, revoked_at, last_used_at, tenant_id) VALUES
	('WAYPOST_ADMIN_TOKEN', 'TOKEN', 'WAYPOST_ADMIN_TOKEN', '9cb5cddee4ca0ffb90e097b8be28465c5a43f8bafb28fc484b1f64b2aa60f909', '664a7b2eefe884ef78d32dbfd', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b2f72735f37d255c1b64', 'TOKEN', 'test', '96957627ed2cc7253d97a61ff3e9533be8b9b36a54c0cb93d9bd7d782ea584a6', '664a7b2f68bec941894c37c55', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b2f623a1ca7219bf22c8', 'TOKEN', 'test', '045e59c029dd575741a50e20578883e93e8bc139550e309fb7787b8c43993c5c', '664a7b2f4326ed76a02cf68f3', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b2fa8a5cc6b6476a83dd', 'TOKEN', 'test', 'e66c5e5667046fb8a5b1cb7b67f7c5cf460d5d5ce70358cc3c551eef14c420ad', '664a7b2f949cadb2c2a0351e0', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b2fb9e5eb21ce42e143a', 'TOKEN', 'test', 'aabb029b67e0a4e44fa40047236d107ffa84d2d3d3820c80c3abb3a77d32379c', '664a7b2facde9d0b4aaaad61b', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b2f875ab46c76b94356a', 'TOKEN', 'test', '6b8850df69d73ec4ed401396ec9db2a3ff185799d8d43d63f1c4d13f4a98a0ad', '664a7b2f768f392765f9ea896', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104');
INSERT INTO public.event_deliveries (id) VALUES
	('664a7b3405e2c5bdaeefaafd6.664a7b31bfc613c60e75767c6');
INSERT INTO public.events (id, tenant_id, address, idempotency_key, record, created_at, expires_at) VALUES
	('664a7b31d67b676803c4d263a', '664a7b2eed70314c0b22c5104', NULL, NULL, '{"id":"664a7b31d67b676803c4d263a","tenant_id":"664a7b2eed70314c0b22c5104","name":"order.paid","data":{},"created_at":"2030-01-07T09:02:00Z","caused_by":"664a7b2eefe884ef78d32dbfd"}', '2030-01-07 09:02:00+00', '2030-01-08 09:02:00+00'),
	('664a7b31fde4310783caf5c0a', '664a7b2eed70314c0b22c5104', NULL, NULL, '{"id":"664a7b31fde4310783caf5c0a","tenant_id":"664a7b2eed70314c0b22c5104","name":"ticket.created","data":{"ticketId":"664a7b31fceb21c04fab384e7","number":1,"title":"Ship the order","status":"OPEN","priority":"NORMAL","assigneeId":null,"description":"","instanceId":"664a7b31ef7ac42c6ac1cfe9c","actorId":null},"created_at":"2030-01-07T09:02:00Z","key":"664a7b31fceb21c04fab384e7","source_id":"664a7b31ef7ac42c6ac1cfe9c","depth":1,"caused_by":"664a7b2eefe884ef78d32dbfd"}', '2030-01-07 09:02:00+00', '2030-01-08 09:02:00+00'),
	('664a7b3405e2c5bdaeefaafd6', '664a7b2eed70314c0b22c5104', NULL, NULL, '{"id":"664a7b3405e2c5bdaeefaafd6","tenant_id":"664a7b2eed70314c0b22c5104","name":"order.paid","data":{},"created_at":"2030-01-07T09:02:00Z","caused_by":"664a7b2eefe884ef78d32dbfd"}', '2030-01-07 09:02:00+00', '2030-01-08 09:02:00+00');
INSERT INTO public.group_members (id, group_id, user_id) VALUES
	('664a7b2fc3667a1f229f410f1', '664a7b2fc0d6c5ec0a252fd82', '664a7b2f949cadb2c2a0351e0'),
	('664a7b2fc3695b1111970b7b0', '664a7b2fc0d6c5ec0a252fd82', '664a7b2facde9d0b4aaaad61b'),
	('664a7b2fc36a4cba7f5555f0a', '664a7b2fc0d6c5ec0a252fd82', '664a7b2f68bec941894c37c55');
INSERT INTO public.groups (id, name, folded_name, tenant_id) VALUES
	('664a7b2fc0d6c5ec0a252fd82', 'finance', 'finance', '664a7b2eed70314c0b22c5104');
INSERT INTO public.installation_facts (id, value) VALUES
	('procrastinate', '3.12.0'),
	('secret_key', '2acdf008194c1db1e9eefa42c11092d6784b33d4ee92309b2d82668f2440ad2d'),
	('swept_at', '2030-01-07T09:00:00+00:00');
INSERT INTO public.instance_triggers (id, record) VALUES
	('664a7b30038369e6838338f3c', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b303056a48df7c370cd5', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b30497176991074fa3b5', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b3061359ae786d818b8a', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b309899ae1df0babac23', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b30c3ab8204e2e3ea4f5', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b30dd0ed8bc8a5ad5039', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b3101d6c9c8cf0c1e529', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b3109cefb0ff5b1de2ba', '{"parent_call":{"execution":1,"item":0,"input_digest":"e25cc943607a79f45a236688fccedcde422605a81063620af8ab2befd3b42f80"},"depth":1}'),
	('664a7b310dc2dc971daadbd3e', '{"parent_call":{"execution":1,"item":1,"input_digest":"e25cc943607a79f45a236688fccedcde422605a81063620af8ab2befd3b42f80"},"depth":1}'),
	('664a7b311cd1b961a7026f45c', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b313afd487df2f8e932e', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b316fb03eaac740c7053', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b318597f5b9f1ef8894f', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b31a6960d0a2f20e5e3b', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b31f3fb27a9a503f7b5f', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b31ef7ac42c6ac1cfe9c', '{"metadata":{"event":"order.paid","sourceInstanceId":null},"depth":1}'),
	('664a7b32035c1a6152658a7f6', '{"trigger":{"ticketId":"664a7b31fceb21c04fab384e7","number":1,"title":"Ship the order","status":"OPEN","priority":"NORMAL","assigneeId":null,"description":"","instanceId":"664a7b31ef7ac42c6ac1cfe9c","actorId":null},"metadata":{"event":"ticket.created","sourceInstanceId":"664a7b31ef7ac42c6ac1cfe9c"},"depth":2}'),
	('664a7b321aa800ef500361eb7', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b3237fb6bea3e39886e5', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b32505739d74605f9461', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b3267bcbaa5c40de3d43', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b33b2a07b9752f11ac37', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b33cefe1193037622759', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664a7b33eaa504d59039248c6', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO public.instances (id, tenant_id, template_id, trigger_type, initiator_id, started_by, caused_by, correlation_id, business_key, idempotency_key, parent_id, search_text, created_at, revision, version, status, priority, updated_at, finished_at, due_at, record) VALUES
	('664a7b30038369e6838338f3c', '664a7b2eed70314c0b22c5104', '664a7b2fe01465bc29fc9c3a7', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'overdue', NULL, NULL, NULL, 'overdue overdue 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"work"}},"steps":{"1":{"step_id":"work","pools":[{"type":"user","names":["lee@example.com"]}]}},"involved_people":true},"sequence":3,"executions_made":1,"data_bytes":46}'),
	('664a7b303056a48df7c370cd5', '664a7b2eed70314c0b22c5104', '664a7b301df14144bf02fbdcf', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'deadlines', NULL, NULL, NULL, 'deadlines deadlines 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, '2030-01-09 08:02:00+00', '{"position":{"flow":{"open":{"1":"work"}},"steps":{"1":{"step_id":"work","deadline":{"due_at":"2030-01-09T09:02:00Z","reminders":["2030-01-09T08:02:00Z"]},"pools":[{"type":"user","names":["lee@example.com"]}]}},"sla":{"due_at":"2030-01-09T09:02:00Z","reminders":["2030-01-09T08:02:00Z"]},"involved_people":true},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-09T08:02:00Z","sla_due_at":"2030-01-09T09:02:00Z"}'),
	('664a7b30497176991074fa3b5', '664a7b2eed70314c0b22c5104', '664a7b30360815fd48a0722f3', 'MANUAL', '664a7b2f4326ed76a02cf68f3', '664a7b2f4326ed76a02cf68f3', NULL, 'flagged', NULL, NULL, NULL, 'flagged flagged 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"work"}},"steps":{"1":{"step_id":"work","pools":[{"type":"initiator_manager"}]}},"involved_people":true},"sequence":2,"executions_made":1,"data_bytes":46}'),
	('664a7b30c3ab8204e2e3ea4f5', '664a7b2eed70314c0b22c5104', '664a7b30aa1878b0f262fd494', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'delegated', NULL, NULL, NULL, 'delegated delegated 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"sign"}},"steps":{"1":{"step_id":"sign","pools":[{"type":"group","names":["finance"]}]}},"involved_people":true},"sequence":3,"executions_made":1,"data_bytes":46}'),
	('664a7b309899ae1df0babac23', '664a7b2eed70314c0b22c5104', '664a7b30830e554906d18eee7', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'within', NULL, NULL, NULL, 'within within 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"sign"}},"steps":{"1":{"step_id":"sign","pools":[{"type":"dynamic","names":["fay@example.com"],"within":"finance"}]}},"involved_people":true},"sequence":2,"executions_made":1,"data_bytes":46}'),
	('664a7b3061359ae786d818b8a', '664a7b2eed70314c0b22c5104', '664a7b304f231bb48b48efb55', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'claimed', NULL, NULL, NULL, 'claimed claimed 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 4, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, '2030-02-06 09:02:00+00', '{"position":{"flow":{"open":{"2":"work"},"branches":{"2":{"user":"664a7b2f4326ed76a02cf68f3"}}},"steps":{"2":{"step_id":"work","previous_user":"664a7b2f4326ed76a02cf68f3","wake_at":"2030-02-06T09:02:00Z","pools":[{"type":"group","names":["finance"]}]}},"involved_people":true},"sequence":5,"executions_made":2,"data_bytes":85,"due_at":"2030-02-06T09:02:00Z"}'),
	('664a7b30dd0ed8bc8a5ad5039', '664a7b2eed70314c0b22c5104', '664a7b30cf5ebcc4a4da59e10', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'outrun', NULL, NULL, NULL, 'outrun outrun 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, NULL, '{"position":{"flow":{"open":{"4":"work"}},"steps":{"4":{"step_id":"work","pools":[{"type":"user","names":["lee@example.com"]}],"outrun":true}},"visits":{"work":2},"involved_people":true},"sequence":7,"executions_made":5,"data_bytes":278}'),
	('664a7b3109cefb0ff5b1de2ba', '664a7b2eed70314c0b22c5104', '664a7b30e6654506e9ec7beec', 'SUB_WORKFLOW', '664a7b2f68bec941894c37c55', '664a7b3101d6c9c8cf0c1e529', NULL, 'child_items', NULL, NULL, '664a7b3101d6c9c8cf0c1e529', 'child child_items', '2030-01-07 09:02:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, '2030-01-07 10:02:00+00', '{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:02:00Z"}}},"sequence":2,"executions_made":1,"data_bytes":2,"due_at":"2030-01-07T10:02:00Z"}'),
	('664a7b3101d6c9c8cf0c1e529', '664a7b2eed70314c0b22c5104', '664a7b30f2d11a4677ccb8193', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'child_items', NULL, NULL, NULL, 'child_items child_items 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 3, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"each"}},"steps":{"1":{"step_id":"each","calls":{"0":{"token":1,"queue":"default","child_id":"664a7b3109cefb0ff5b1de2ba"},"1":{"token":2,"queue":"default","child_id":"664a7b310dc2dc971daadbd3e"}},"items":{"total":2,"cursor":2}}},"serial":4},"sequence":2,"executions_made":1,"data_bytes":46}'),
	('664a7b310dc2dc971daadbd3e', '664a7b2eed70314c0b22c5104', '664a7b30e6654506e9ec7beec', 'SUB_WORKFLOW', '664a7b2f68bec941894c37c55', '664a7b3101d6c9c8cf0c1e529', NULL, 'child_items', NULL, NULL, '664a7b3101d6c9c8cf0c1e529', 'child child_items', '2030-01-07 09:02:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, '2030-01-07 10:02:00+00', '{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:02:00Z"}}},"sequence":2,"executions_made":1,"data_bytes":2,"due_at":"2030-01-07T10:02:00Z"}'),
	('664a7b311cd1b961a7026f45c', '664a7b2eed70314c0b22c5104', '664a7b310e3661680577cd680', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'rate_limited', NULL, NULL, NULL, 'rate_limited rate_limited 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, '2030-01-07 09:18:40+00', '{"position":{"flow":{"open":{"1":"each"}},"steps":{"1":{"step_id":"each","wake_at":"2030-01-07T09:18:40Z","items":{"total":2,"cursor":1,"succeeded":1,"output_bytes":26,"next_at":"2030-01-07T09:18:40Z"}}},"serial":2},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-07T09:18:40Z"}'),
	('664a7b313afd487df2f8e932e', '664a7b2eed70314c0b22c5104', '664a7b3127fea530f1e4d8acd', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'migrated', NULL, NULL, NULL, 'migrated migrated 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 4, 2, 'FAILED', 1, '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', NULL, '{"position":{"flow":{"open":{"1":"each"}},"steps":{"1":{"step_id":"each","error":{"code":"ITEMS_FAILED","message":"1 of 2 items failed. Item 1: The server answered with status 400."},"items":{"total":2,"cursor":2,"succeeded":1,"failed":1,"first_failed":1,"output_bytes":26,"inputs_outdated":true}}},"visits":{"each":1},"serial":3},"sequence":5,"executions_made":1,"data_bytes":46,"error_code":"ITEMS_FAILED","error_message":"1 of 2 items failed. Item 1: The server answered with status 400.","error_step_id":"each"}'),
	('664a7b316fb03eaac740c7053', '664a7b2eed70314c0b22c5104', '664a7b316318455f731f3c7aa', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'completed', NULL, NULL, NULL, 'completed completed 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 1, 1, 'COMPLETED', 1, '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', NULL, '{"sequence":3,"executions_made":1,"data_bytes":106,"result":{"done":true}}'),
	('664a7b31a6960d0a2f20e5e3b', '664a7b2eed70314c0b22c5104', '664a7b31919670b143ff0afbb', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'late_output', NULL, NULL, NULL, 'late_output late_output 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 4, 1, 'FAILED', 1, '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', NULL, '{"position":{"flow":{},"steps":{"5":{"step_id":"late","error":{"code":"COMPENSATION_FAILED","message":"late could not be undone. The server answered with status 400."},"undo":true,"late_output":{"stepType":"AUTOMATED_ACTION","status":200,"body":{"id":7}}}},"serial":3,"involved_people":true},"sequence":10,"executions_made":5,"data_bytes":172,"error_code":"COMPENSATION_FAILED","error_message":"late could not be undone. The server answered with status 400.","error_step_id":"late"}'),
	('664a7b318597f5b9f1ef8894f', '664a7b2eed70314c0b22c5104', '664a7b31747eb98fdc4bd6e28', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'compensating', NULL, NULL, NULL, 'compensating compensating 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 5, 1, 'CANCELLING', 1, '2030-01-07 09:02:00+00', NULL, NULL, '{"position":{"flow":{},"steps":{"4":{"step_id":"second","error":{"code":"COMPENSATION_FAILED","message":"second could not be undone. The server answered with status 400."},"undo":true}},"serial":6,"ending":{"to_undo":[1],"failure":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"},"failed_step_id":"third"}},"sequence":10,"executions_made":4,"data_bytes":158,"error_code":"COMPENSATION_FAILED","error_message":"second could not be undone. The server answered with status 400.","error_step_id":"second"}'),
	('664a7b31ef7ac42c6ac1cfe9c', '664a7b2eed70314c0b22c5104', '664a7b31bfc613c60e75767c6', 'EVENT', NULL, '664a7b31d67b676803c4d263a', '664a7b2eefe884ef78d32dbfd', NULL, NULL, NULL, NULL, 'on_order', '2030-01-07 09:02:00+00', 2, 1, 'COMPLETED', 1, '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', NULL, '{"sequence":4,"executions_made":1,"data_bytes":162}'),
	('664a7b31f3fb27a9a503f7b5f', '664a7b2eed70314c0b22c5104', '664a7b31dd96a51b988595dfd', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'blocked', NULL, NULL, NULL, 'blocked blocked 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, NULL, '{"position":{"flow":{"open":{"3":"work","4":"appeal"},"branches":{"4":{"user":"664a7b2f768f392765f9ea896","blocks":[1]}},"blocks":{"1":{"step":"sign","how":"rejected"}},"last_block":1},"steps":{"3":{"step_id":"work","pools":[{"type":"user","names":["lee@example.com"]}]},"4":{"step_id":"appeal","previous_user":"664a7b2f768f392765f9ea896","pools":[{"type":"user","names":["lee@example.com"]}]}},"involved_people":true},"sequence":6,"executions_made":4,"data_bytes":357}'),
	('664a7b32035c1a6152658a7f6', '664a7b2eed70314c0b22c5104', '664a7b31cb352a5fc37c0e409', 'EVENT', NULL, '664a7b31fde4310783caf5c0a', '664a7b2eefe884ef78d32dbfd', '664a7b31fceb21c04fab384e7', NULL, NULL, NULL, 'on_ticket 664a7b31fceb21c04fab384e7 664a7b31fceb21c04fab384e7 1 ship the order open normal  664a7b31ef7ac42c6ac1cfe9c', '2030-01-07 09:02:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, '2030-01-07 10:02:00+00', '{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:02:00Z"}}},"sequence":2,"executions_made":1,"data_bytes":203,"due_at":"2030-01-07T10:02:00Z"}'),
	('664a7b33eaa504d59039248c6', '664a7b2eed70314c0b22c5104', '664a7b33d5ff5613b14ff4e63', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'rework', NULL, NULL, NULL, 'rework rework 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 4, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, '2030-01-07 09:02:00+00', '{"position":{"flow":{"open":{"4":"middle","8":"sign"},"branches":{"4":{"outdated":true},"8":{"user":"664a7b2f768f392765f9ea896"}},"queue":[{"step":"check","branch":{"user":"664a7b2f768f392765f9ea896","outdated":true}}],"parked":{"merge":{"left":{"user":"664a7b2f768f392765f9ea896","outdated":true}}},"last_block":1},"steps":{"4":{"step_id":"middle","pools":[{"type":"user","names":["lee@example.com"]}]},"8":{"step_id":"sign","previous_user":"664a7b2f768f392765f9ea896","pools":[{"type":"user","names":["lee@example.com"]}]}},"visits":{"draft":2,"left":1,"middle":1,"right":1,"sign":2},"continue_at":"2030-01-07T09:02:00Z","involved_people":true},"sequence":12,"executions_made":8,"data_bytes":549,"due_at":"2030-01-07T09:02:00Z"}'),
	('664a7b321aa800ef500361eb7', '664a7b2eed70314c0b22c5104', '664a7b320a2a2a3ed6799a726', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'parked', NULL, NULL, NULL, 'parked parked 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 3, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, NULL, '{"position":{"flow":{"open":{"3":"work"},"parked":{"merge":{"appeal":{"user":"664a7b2f768f392765f9ea896","blocks":[1]}}},"last_block":1},"steps":{"3":{"step_id":"work","pools":[{"type":"user","names":["lee@example.com"]}]}},"involved_people":true},"sequence":7,"executions_made":4,"data_bytes":421}'),
	('664a7b3237fb6bea3e39886e5', '664a7b2eed70314c0b22c5104', '664a7b32285cc628ebfdbf589', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'lost_race', NULL, NULL, NULL, 'lost_race lost_race 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, NULL, '{"position":{"flow":{"open":{"4":"work"},"fired":{"race":true},"blocks":{"1":{"step":"slow","seen":["race"],"lost_at":"race"}},"last_block":1},"steps":{"4":{"step_id":"work","pools":[{"type":"user","names":["lee@example.com"]}]}},"involved_people":true},"sequence":8,"executions_made":5,"data_bytes":203}'),
	('664a7b32505739d74605f9461', '664a7b2eed70314c0b22c5104', '664a7b32424a6a08f858500b2', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'crashed', NULL, NULL, NULL, 'crashed crashed 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"crashed"}},"steps":{"1":{"step_id":"crashed","calls":{"-1":{"token":3,"queue":"default","job":"j2","crashes":1}}}},"serial":3},"sequence":3,"executions_made":1,"data_bytes":46}'),
	('664a7b3267bcbaa5c40de3d43', '664a7b2eed70314c0b22c5104', '664a7b3256b94fa52130dce26', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'abandoned', NULL, NULL, NULL, 'abandoned abandoned 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 3, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, NULL, '{"position":{"flow":{},"steps":{"2":{"step_id":"abandoned","calls":{"-1":{"token":3,"queue":"default","job":"j2","crashes":1}},"abandoned":true}},"serial":3,"involved_people":true},"sequence":8,"executions_made":4,"data_bytes":172}'),
	('664a7b33b2a07b9752f11ac37', '664a7b2eed70314c0b22c5104', '664a7b338f71473dc2ffd9a9c', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'won_race', NULL, NULL, NULL, 'won_race won_race 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, '2030-01-07 09:02:00+00', '{"position":{"flow":{"open":{"3":"slow","4":"work"},"queue":[{"step":"race","branch":{"user":"664a7b2f768f392765f9ea896"},"won":true}],"fired":{"race":true}},"steps":{"3":{"step_id":"slow","pools":[{"type":"user","names":["lee@example.com"]}]},"4":{"step_id":"work","pools":[{"type":"user","names":["lee@example.com"]}]}},"continue_at":"2030-01-07T09:02:00Z","involved_people":true},"sequence":6,"executions_made":4,"data_bytes":141,"due_at":"2030-01-07T09:02:00Z"}'),
	('664a7b33cefe1193037622759', '664a7b2eed70314c0b22c5104', '664a7b33ba945278598246ad7', 'MANUAL', '664a7b2f68bec941894c37c55', '664a7b2f68bec941894c37c55', NULL, 'queued_block', NULL, NULL, NULL, 'queued_block queued_block 1180591620717411303424 zoë''s', '2030-01-07 09:02:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:02:00+00', NULL, '2030-01-07 09:02:00+00', '{"position":{"flow":{"open":{"3":"work"},"queue":[{"step":"appeal","branch":{"user":"664a7b2f768f392765f9ea896","blocks":[1]}}],"blocks":{"1":{"step":"sign","how":"rejected"}},"last_block":1},"steps":{"3":{"step_id":"work","pools":[{"type":"user","names":["lee@example.com"]}]}},"continue_at":"2030-01-07T09:02:00Z","involved_people":true},"sequence":5,"executions_made":3,"data_bytes":357,"due_at":"2030-01-07T09:02:00Z"}');
INSERT INTO public.items (id, status, record) VALUES
	('664a7b3101d6c9c8cf0c1e529.0000001.0000000', 'IN_PROGRESS', '{"execution":1,"index":0,"status":"IN_PROGRESS","value":1,"input":{"template":"child","data":{}},"attempt":1,"started_at":"2030-01-07T09:02:00Z","child_id":"664a7b3109cefb0ff5b1de2ba"}'),
	('664a7b3101d6c9c8cf0c1e529.0000001.0000001', 'IN_PROGRESS', '{"execution":1,"index":1,"status":"IN_PROGRESS","value":2,"input":{"template":"child","data":{}},"attempt":1,"started_at":"2030-01-07T09:02:00Z","child_id":"664a7b310dc2dc971daadbd3e"}'),
	('664a7b311cd1b961a7026f45c.0000001.0000001', 'PENDING', '{"execution":1,"index":1,"status":"PENDING","value":2}'),
	('664a7b311cd1b961a7026f45c.0000001.0000000', 'COMPLETED', '{"execution":1,"index":0,"status":"COMPLETED","value":1,"input":{"url":"{{ secrets.OUTSIDE }}/rate_limited","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"status":200,"body":null},"attempt":1,"started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z"}'),
	('664a7b313afd487df2f8e932e.0000001.0000000', 'COMPLETED', '{"execution":1,"index":0,"status":"COMPLETED","value":1,"input":{"url":"{{ secrets.OUTSIDE }}/version_1","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"status":200,"body":null},"attempt":1,"started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z"}'),
	('664a7b313afd487df2f8e932e.0000001.0000001', 'FAILED', '{"execution":1,"index":1,"status":"FAILED","value":2,"input":{"url":"{{ secrets.OUTSIDE }}/version_1","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"},"attempt":1,"started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z"}');
INSERT INTO public.notifications (id, tenant_id, user_id, instance_id, ticket_id, execution_id, kind, record, created_at, read_at) VALUES
	('664a7b30038369e6838338f3c.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b30038369e6838338f3c', NULL, '664a7b30038369e6838338f3c.0000001', 'TASK', '{"subject":"work in overdue","message":"work in overdue is waiting for you."}', '2030-01-07 09:00:00+00', NULL),
	('664a7b30038369e6838338f3c.0000002.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b30038369e6838338f3c', NULL, '664a7b30038369e6838338f3c.0000001', 'ESCALATION', '{"subject":"Overdue: work in overdue","message":"work in overdue was due at 2030-01-07 09:01 UTC."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b303056a48df7c370cd5.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b303056a48df7c370cd5', NULL, '664a7b303056a48df7c370cd5.0000001', 'TASK', '{"subject":"work in deadlines","message":"work in deadlines is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b30497176991074fa3b5.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2eefe884ef78d32dbfd', '664a7b30497176991074fa3b5', NULL, '664a7b30497176991074fa3b5.0000001', 'ESCALATION', '{"subject":"Reassign: work in flagged","message":"Nobody is eligible: it takes an active person who may complete steps."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b3061359ae786d818b8a.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f4326ed76a02cf68f3', '664a7b3061359ae786d818b8a', NULL, '664a7b3061359ae786d818b8a.0000001', 'TASK', '{"subject":"ask in claimed","message":"ask in claimed is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b3061359ae786d818b8a.0000002.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f68bec941894c37c55', '664a7b3061359ae786d818b8a', NULL, '664a7b3061359ae786d818b8a.0000002', 'TASK', '{"subject":"work in claimed","message":"Count."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b3061359ae786d818b8a.0000002.0000000.0000001', '664a7b2eed70314c0b22c5104', '664a7b2f949cadb2c2a0351e0', '664a7b3061359ae786d818b8a', NULL, '664a7b3061359ae786d818b8a.0000002', 'TASK', '{}', '2030-01-07 09:02:00+00', NULL),
	('664a7b3061359ae786d818b8a.0000002.0000000.0000002', '664a7b2eed70314c0b22c5104', '664a7b2facde9d0b4aaaad61b', '664a7b3061359ae786d818b8a', NULL, '664a7b3061359ae786d818b8a.0000002', 'TASK', '{}', '2030-01-07 09:02:00+00', NULL),
	('664a7b309899ae1df0babac23.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f949cadb2c2a0351e0', '664a7b309899ae1df0babac23', NULL, '664a7b309899ae1df0babac23.0000001', 'TASK', '{"subject":"sign in within","message":"sign in within is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b30c3ab8204e2e3ea4f5.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f949cadb2c2a0351e0', '664a7b30c3ab8204e2e3ea4f5', NULL, '664a7b30c3ab8204e2e3ea4f5.0000001', 'TASK', '{"subject":"sign in delegated","message":"sign in delegated is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b30c3ab8204e2e3ea4f5.0000001.0000000.0000001', '664a7b2eed70314c0b22c5104', '664a7b2facde9d0b4aaaad61b', '664a7b30c3ab8204e2e3ea4f5', NULL, '664a7b30c3ab8204e2e3ea4f5.0000001', 'TASK', '{}', '2030-01-07 09:02:00+00', NULL),
	('664a7b30c3ab8204e2e3ea4f5.0000001.0000000.0000002', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b30c3ab8204e2e3ea4f5', NULL, '664a7b30c3ab8204e2e3ea4f5.0000001', 'TASK', '{}', '2030-01-07 09:02:00+00', NULL),
	('664a7b30dd0ed8bc8a5ad5039.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b30dd0ed8bc8a5ad5039', NULL, '664a7b30dd0ed8bc8a5ad5039.0000004', 'TASK', '{"subject":"work in outrun","message":"work in outrun is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b30dd0ed8bc8a5ad5039.0000001.0000001.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b30dd0ed8bc8a5ad5039', NULL, '664a7b30dd0ed8bc8a5ad5039.0000005', 'TASK', '{"subject":"work in outrun","message":"work in outrun is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b313afd487df2f8e932e.0000003.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f68bec941894c37c55', '664a7b313afd487df2f8e932e', NULL, NULL, 'OUTCOME', '{"subject":"migrated has stopped at each","message":"migrated has stopped at each. 1 of 2 items failed. Item 1: The server answered with status 400."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b318597f5b9f1ef8894f.0000005.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2eefe884ef78d32dbfd', '664a7b318597f5b9f1ef8894f', NULL, NULL, 'ESCALATION', '{"subject":"compensating could not be undone","message":"second could not be undone. The server answered with status 400. Retry the instance once the cause is fixed, or skip the undo."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b31a6960d0a2f20e5e3b.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b31a6960d0a2f20e5e3b', NULL, '664a7b31a6960d0a2f20e5e3b.0000003', 'TASK', '{"subject":"work in late_output","message":"work in late_output is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b31a6960d0a2f20e5e3b.0000004.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2eefe884ef78d32dbfd', '664a7b31a6960d0a2f20e5e3b', NULL, NULL, 'ESCALATION', '{"subject":"late_output could not be undone","message":"late could not be undone. The server answered with status 400. Retry the instance once the cause is fixed, or skip the undo."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b31a6960d0a2f20e5e3b.0000004.0000001.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f68bec941894c37c55', '664a7b31a6960d0a2f20e5e3b', NULL, NULL, 'OUTCOME', '{"subject":"late_output has stopped at late","message":"late_output has stopped at late. late could not be undone. The server answered with status 400."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b31f3fb27a9a503f7b5f.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b31f3fb27a9a503f7b5f', NULL, '664a7b31f3fb27a9a503f7b5f.0000002', 'TASK', '{"subject":"sign in blocked","message":"sign in blocked is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b31f3fb27a9a503f7b5f.0000001.0000001.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b31f3fb27a9a503f7b5f', NULL, '664a7b31f3fb27a9a503f7b5f.0000003', 'TASK', '{"subject":"work in blocked","message":"work in blocked is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b31f3fb27a9a503f7b5f.0000002.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b31f3fb27a9a503f7b5f', NULL, '664a7b31f3fb27a9a503f7b5f.0000004', 'TASK', '{"subject":"appeal in blocked","message":"appeal in blocked is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b321aa800ef500361eb7.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b321aa800ef500361eb7', NULL, '664a7b321aa800ef500361eb7.0000002', 'TASK', '{"subject":"sign in parked","message":"sign in parked is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b321aa800ef500361eb7.0000001.0000001.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b321aa800ef500361eb7', NULL, '664a7b321aa800ef500361eb7.0000003', 'TASK', '{"subject":"work in parked","message":"work in parked is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b321aa800ef500361eb7.0000002.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b321aa800ef500361eb7', NULL, '664a7b321aa800ef500361eb7.0000004', 'TASK', '{"subject":"appeal in parked","message":"appeal in parked is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b3237fb6bea3e39886e5.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b3237fb6bea3e39886e5', NULL, '664a7b3237fb6bea3e39886e5.0000002', 'TASK', '{"subject":"fast in lost_race","message":"fast in lost_race is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b3237fb6bea3e39886e5.0000001.0000001.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b3237fb6bea3e39886e5', NULL, '664a7b3237fb6bea3e39886e5.0000003', 'TASK', '{"subject":"slow in lost_race","message":"slow in lost_race is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b3237fb6bea3e39886e5.0000001.0000002.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b3237fb6bea3e39886e5', NULL, '664a7b3237fb6bea3e39886e5.0000004', 'TASK', '{"subject":"work in lost_race","message":"work in lost_race is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b3267bcbaa5c40de3d43.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b3267bcbaa5c40de3d43', NULL, '664a7b3267bcbaa5c40de3d43.0000003', 'TASK', '{"subject":"work in abandoned","message":"work in abandoned is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b33b2a07b9752f11ac37.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b33b2a07b9752f11ac37', NULL, '664a7b33b2a07b9752f11ac37.0000002', 'TASK', '{"subject":"fast in won_race","message":"fast in won_race is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b33b2a07b9752f11ac37.0000001.0000001.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b33b2a07b9752f11ac37', NULL, '664a7b33b2a07b9752f11ac37.0000003', 'TASK', '{"subject":"slow in won_race","message":"slow in won_race is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b33b2a07b9752f11ac37.0000001.0000002.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b33b2a07b9752f11ac37', NULL, '664a7b33b2a07b9752f11ac37.0000004', 'TASK', '{"subject":"work in won_race","message":"work in won_race is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b33cefe1193037622759.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b33cefe1193037622759', NULL, '664a7b33cefe1193037622759.0000002', 'TASK', '{"subject":"sign in queued_block","message":"sign in queued_block is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b33cefe1193037622759.0000001.0000001.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b33cefe1193037622759', NULL, '664a7b33cefe1193037622759.0000003', 'TASK', '{"subject":"work in queued_block","message":"work in queued_block is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b33eaa504d59039248c6.0000001.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b33eaa504d59039248c6', NULL, '664a7b33eaa504d59039248c6.0000003', 'TASK', '{"subject":"left in rework","message":"left in rework is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b33eaa504d59039248c6.0000001.0000001.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b33eaa504d59039248c6', NULL, '664a7b33eaa504d59039248c6.0000004', 'TASK', '{"subject":"middle in rework","message":"middle in rework is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b33eaa504d59039248c6.0000001.0000002.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b33eaa504d59039248c6', NULL, '664a7b33eaa504d59039248c6.0000005', 'TASK', '{"subject":"right in rework","message":"right in rework is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b33eaa504d59039248c6.0000001.0000003.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b33eaa504d59039248c6', NULL, '664a7b33eaa504d59039248c6.0000006', 'TASK', '{"subject":"sign in rework","message":"sign in rework is waiting for you."}', '2030-01-07 09:02:00+00', NULL),
	('664a7b33eaa504d59039248c6.0000002.0000000.0000000', '664a7b2eed70314c0b22c5104', '664a7b2f768f392765f9ea896', '664a7b33eaa504d59039248c6', NULL, '664a7b33eaa504d59039248c6.0000008', 'TASK', '{"subject":"sign in rework","message":"sign in rework is waiting for you."}', '2030-01-07 09:02:00+00', NULL);
INSERT INTO public.open_counts (id, count, ceiling) VALUES
	('664a7b2f4326ed76a02cf68f3', 1, 100),
	('664a7b2f68bec941894c37c55', 17, 100);
INSERT INTO public.procrastinate_jobs (id, queue_name, task_name, priority, lock, lock_mode, queueing_lock, args, status, scheduled_at, attempts, abort_requested, worker_id) VALUES
	(24, 'default', 'waypost.make_calls', 1, NULL, 'ordered', NULL, '{"job": "j2", "share": "664a7b32424a6a08f858500b2", "instance_id": "664a7b32505739d74605f9461"}', 'todo', NULL, 2, false, NULL),
	(25, 'default', 'waypost.make_calls', 1, NULL, 'ordered', NULL, '{"job": "j2", "share": "664a7b3256b94fa52130dce26", "instance_id": "664a7b3267bcbaa5c40de3d43"}', 'todo', NULL, 2, false, NULL),
	(26, 'waypost.system', 'waypost.start_on_event', 0, NULL, 'ordered', NULL, '{"event_id": "664a7b3405e2c5bdaeefaafd6", "template_id": "664a7b31bfc613c60e75767c6"}', 'todo', NULL, 0, false, NULL);
INSERT INTO public.procrastinate_periodic_defers (id, task_name, defer_timestamp, job_id, periodic_id) VALUES
	(2, 'waypost.sweep', 1799521260, NULL, ''),
	(1, 'waypost.sweep_overdue', 1799521260, NULL, ''),
	(3, 'waypost.sweep_pending', 1799521260, NULL, ''),
	(4, 'waypost.sweep_events', 1799521200, NULL, '');
INSERT INTO public.role_holders (id, role_id, user_id) VALUES
	('664a7b2ef04e263cbb583c185', '664a7b2eefd127ec75ec995ae', '664a7b2eefe884ef78d32dbfd'),
	('664a7b2f48878ac6f5bd88306', '664a7b2eedd42cb45f70de9b9', '664a7b2f4326ed76a02cf68f3'),
	('664a7b2f6b497ae8e234f31b3', '664a7b2eedd42cb45f70de9b9', '664a7b2f68bec941894c37c55'),
	('664a7b2f797c5f8c4afee0fef', '664a7b2eedd42cb45f70de9b9', '664a7b2f768f392765f9ea896'),
	('664a7b2f98e59035eca0a5534', '664a7b2eedd42cb45f70de9b9', '664a7b2f949cadb2c2a0351e0'),
	('664a7b2faee8c4d27c3a2c973', '664a7b2eedd42cb45f70de9b9', '664a7b2facde9d0b4aaaad61b');
INSERT INTO public.roles (id, name, folded_name, permissions, tenant_id) VALUES
	('664a7b2eedd42cb45f70de9b9', 'member', 'member', NULL, '664a7b2eed70314c0b22c5104'),
	('664a7b2eee363d7dbdb9abaeb', 'operator', 'operator', NULL, '664a7b2eed70314c0b22c5104'),
	('664a7b2eefac6a022ad5933f5', 'designer', 'designer', NULL, '664a7b2eed70314c0b22c5104'),
	('664a7b2eefd127ec75ec995ae', 'admin', 'admin', NULL, '664a7b2eed70314c0b22c5104');
INSERT INTO public.secrets (id, name, ciphertext, updated_at, tenant_id) VALUES
	('664a7b2fcf35be3b4d1ad4d61', 'OUTSIDE', 'gAAAAABrQoQFTOFI6a8tTHp2gzk-1cQzzWSpOrc4VNhsObUAizuuA8wJsWawoiT8KK4PfPJBktWlfWNh6MVp7O0xhtc5DCTnQK0d-RxbujoM8nEy398Qo6U=', '2030-01-07 09:00:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b2fd5a1671d08460aa6c', 'TOKEN', 'gAAAAABrQoQFuNeY_YWnUZZXSuh3jw_8nVZ5mojIp9m-FZlTNwNAMzDd131cjS2QMJPHXVpKylqS-GRPsaZISBdami5ZgPlItQ==', '2030-01-07 09:00:00+00', '664a7b2eed70314c0b22c5104');
INSERT INTO public.step_executions (id, instance_id, step_name, status, has_output, record) VALUES
	('664a7b30038369e6838338f3c.0000001', '664a7b30038369e6838338f3c', 'work', 'ASSIGNED', false, '{"number":1,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user","awaiting":["664a7b2f768f392765f9ea896"],"deadline_at":"2030-01-07T09:01:00Z","overdue":true}}'),
	('664a7b303056a48df7c370cd5.0000001', '664a7b303056a48df7c370cd5', 'work', 'ASSIGNED', false, '{"number":1,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"user","awaiting":["664a7b2f768f392765f9ea896"],"deadline_at":"2030-01-09T09:02:00Z"}}'),
	('664a7b30497176991074fa3b5.0000001', '664a7b30497176991074fa3b5', 'work', 'PENDING', false, '{"number":1,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"PENDING","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"initiator_manager","watching":["664a7b2f4326ed76a02cf68f3"],"flag":"Nobody is eligible: it takes an active person who may complete steps."}}'),
	('664a7b3061359ae786d818b8a.0000001', '664a7b3061359ae786d818b8a', 'ask', 'COMPLETED', true, '{"number":1,"step_id":"ask","step_name":"ask","step_type":"DATA_COLLECTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"DATA_COLLECTION","size":3},"outcome":"COMPLETED","completed_by_id":"664a7b2f4326ed76a02cf68f3","task":{"assignment_type":"initiator_manager","form_schema":{"size":{"type":"integer"}},"prefill":{"size":3}}}'),
	('664a7b3061359ae786d818b8a.0000002', '664a7b3061359ae786d818b8a', 'work', 'IN_PROGRESS', false, '{"number":2,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"group","awaiting":["664a7b2f949cadb2c2a0351e0"],"watching":["664a7b2f68bec941894c37c55","664a7b2facde9d0b4aaaad61b","664a7b2fc0d6c5ec0a252fd82"],"claimed_by_id":"664a7b2f949cadb2c2a0351e0","instructions":"Count.","checklist":[{"label":"Counted","required":true}]}}'),
	('664a7b309899ae1df0babac23.0000001', '664a7b309899ae1df0babac23', 'sign', 'ASSIGNED', false, '{"number":1,"step_id":"sign","step_name":"sign","step_type":"APPROVAL","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"dynamic","awaiting":["664a7b2f949cadb2c2a0351e0"],"watching":["664a7b2fc0d6c5ec0a252fd82"],"votes_needed":1}}'),
	('664a7b30c3ab8204e2e3ea4f5.0000001', '664a7b30c3ab8204e2e3ea4f5', 'sign', 'ASSIGNED', false, '{"number":1,"step_id":"sign","step_name":"sign","step_type":"APPROVAL","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"group","awaiting":["664a7b2f949cadb2c2a0351e0"],"watching":["664a7b2fc0d6c5ec0a252fd82"],"votes":[{"user_id":"664a7b2f768f392765f9ea896","decision":"APPROVED","at":"2030-01-07T09:02:00Z","comment":"For Fin.","on_behalf_of_id":"664a7b2facde9d0b4aaaad61b"}],"votes_needed":2}}'),
	('664a7b30dd0ed8bc8a5ad5039.0000001', '664a7b30dd0ed8bc8a5ad5039', 'fork', 'COMPLETED', true, '{"number":1,"step_id":"fork","step_name":"fork","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}'),
	('664a7b30dd0ed8bc8a5ad5039.0000002', '664a7b30dd0ed8bc8a5ad5039', 'left', 'COMPLETED', true, '{"number":2,"step_id":"left","step_name":"left","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"fields":{"left":true}},"output":{"stepType":"AUTOMATED_ACTION","updated":["left"]},"outcome":"COMPLETED","attempt":1}'),
	('664a7b30dd0ed8bc8a5ad5039.0000003', '664a7b30dd0ed8bc8a5ad5039', 'right', 'COMPLETED', true, '{"number":3,"step_id":"right","step_name":"right","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"fields":{"right":true}},"output":{"stepType":"AUTOMATED_ACTION","updated":["right"]},"outcome":"COMPLETED","attempt":1}'),
	('664a7b30dd0ed8bc8a5ad5039.0000004', '664a7b30dd0ed8bc8a5ad5039', 'work', 'ASSIGNED', false, '{"number":4,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"user","awaiting":["664a7b2f768f392765f9ea896"]}}'),
	('664a7b30dd0ed8bc8a5ad5039.0000005', '664a7b30dd0ed8bc8a5ad5039', 'work', 'COMPLETED', true, '{"number":5,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":2,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"MANUAL_TASK","outcome":"COMPLETED","comments":"Second visit."},"outcome":"COMPLETED","completed_by_id":"664a7b2f768f392765f9ea896","task":{"assignment_type":"user"}}'),
	('664a7b3101d6c9c8cf0c1e529.0000001', '664a7b3101d6c9c8cf0c1e529', 'each', 'IN_PROGRESS', false, '{"number":1,"step_id":"each","step_name":"each","step_type":"FOR_EACH","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:02:00Z"}'),
	('664a7b3109cefb0ff5b1de2ba.0000001', '664a7b3109cefb0ff5b1de2ba', 'wait', 'IN_PROGRESS', false, '{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:02:00Z"}'),
	('664a7b310dc2dc971daadbd3e.0000001', '664a7b310dc2dc971daadbd3e', 'wait', 'IN_PROGRESS', false, '{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:02:00Z"}'),
	('664a7b311cd1b961a7026f45c.0000001', '664a7b311cd1b961a7026f45c', 'each', 'IN_PROGRESS', false, '{"number":1,"step_id":"each","step_name":"each","step_type":"FOR_EACH","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:02:00Z"}'),
	('664a7b313afd487df2f8e932e.0000001', '664a7b313afd487df2f8e932e', 'each', 'FAILED', false, '{"number":1,"step_id":"each","step_name":"each","step_type":"FOR_EACH","visit":1,"status":"FAILED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","outcome":"FAILED","error":{"code":"ITEMS_FAILED","message":"1 of 2 items failed. Item 1: The server answered with status 400."}}'),
	('664a7b316fb03eaac740c7053.0000001', '664a7b316fb03eaac740c7053', 'set', 'COMPLETED', true, '{"number":1,"step_id":"set","step_name":"set","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"fields":{"set":true}},"output":{"stepType":"AUTOMATED_ACTION","updated":["set"]},"outcome":"COMPLETED","attempt":1}'),
	('664a7b318597f5b9f1ef8894f.0000001', '664a7b318597f5b9f1ef8894f', 'first', 'COMPLETED', true, '{"number":1,"step_id":"first","step_name":"first","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"url":"{{ secrets.OUTSIDE }}/first","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"stepType":"AUTOMATED_ACTION","status":200,"body":null},"outcome":"COMPLETED","attempt":1,"attempt_started_at":"2030-01-07T09:02:00Z"}'),
	('664a7b318597f5b9f1ef8894f.0000002', '664a7b318597f5b9f1ef8894f', 'second', 'COMPLETED', true, '{"number":2,"step_id":"second","step_name":"second","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"url":"{{ secrets.OUTSIDE }}/second","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"stepType":"AUTOMATED_ACTION","status":200,"body":null},"outcome":"COMPLETED","attempt":1,"attempt_started_at":"2030-01-07T09:02:00Z"}'),
	('664a7b318597f5b9f1ef8894f.0000003', '664a7b318597f5b9f1ef8894f', 'third', 'FAILED', false, '{"number":3,"step_id":"third","step_name":"third","step_type":"AUTOMATED_ACTION","visit":1,"status":"FAILED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"url":"{{ secrets.OUTSIDE }}/third","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"outcome":"FAILED","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"},"attempt":1,"attempt_started_at":"2030-01-07T09:02:00Z"}'),
	('664a7b318597f5b9f1ef8894f.0000004', '664a7b318597f5b9f1ef8894f', 'second', 'FAILED', false, '{"number":4,"step_id":"second","step_name":"second","step_type":"AUTOMATED_ACTION","visit":1,"status":"FAILED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"url":"{{ secrets.OUTSIDE }}/undo_second","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"outcome":"FAILED","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"},"attempt":1,"attempt_started_at":"2030-01-07T09:02:00Z","compensates":2}'),
	('664a7b31a6960d0a2f20e5e3b.0000001', '664a7b31a6960d0a2f20e5e3b', 'fork', 'COMPLETED', true, '{"number":1,"step_id":"fork","step_name":"fork","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}'),
	('664a7b31a6960d0a2f20e5e3b.0000003', '664a7b31a6960d0a2f20e5e3b', 'work', 'COMPLETED', true, '{"number":3,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"MANUAL_TASK","outcome":"COMPLETED","comments":null},"outcome":"COMPLETED","completed_by_id":"664a7b2f768f392765f9ea896","task":{"assignment_type":"user"}}'),
	('664a7b31a6960d0a2f20e5e3b.0000005', '664a7b31a6960d0a2f20e5e3b', 'late', 'FAILED', false, '{"number":5,"step_id":"late","step_name":"late","step_type":"AUTOMATED_ACTION","visit":1,"status":"FAILED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"url":"{{ secrets.OUTSIDE }}/undo_late","headers":{"X-Token":"{{ secrets.TOKEN }}"},"body":{"id":7}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"outcome":"FAILED","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\n{\"id\": 7}"},"attempt":1,"attempt_started_at":"2030-01-07T09:02:00Z","compensates":2}'),
	('664a7b31a6960d0a2f20e5e3b.0000004', '664a7b31a6960d0a2f20e5e3b', 'race', 'COMPLETED', true, '{"number":4,"step_id":"race","step_name":"race","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}'),
	('664a7b31a6960d0a2f20e5e3b.0000002', '664a7b31a6960d0a2f20e5e3b', 'late', 'CANCELLED', false, '{"number":2,"step_id":"late","step_name":"late","step_type":"AUTOMATED_ACTION","visit":1,"status":"CANCELLED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"url":"{{ secrets.OUTSIDE }}/late","headers":{"X-Token":"{{ secrets.TOKEN }}"},"body":{"id":7}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"attempt":1,"attempt_started_at":"2030-01-07T09:02:00Z"}'),
	('664a7b31f3fb27a9a503f7b5f.0000001', '664a7b31f3fb27a9a503f7b5f', 'fork', 'COMPLETED', true, '{"number":1,"step_id":"fork","step_name":"fork","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}'),
	('664a7b31f3fb27a9a503f7b5f.0000003', '664a7b31f3fb27a9a503f7b5f', 'work', 'ASSIGNED', false, '{"number":3,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"user","awaiting":["664a7b2f768f392765f9ea896"]}}'),
	('664a7b31ef7ac42c6ac1cfe9c.0000001', '664a7b31ef7ac42c6ac1cfe9c', 'open', 'COMPLETED', true, '{"number":1,"step_id":"open","step_name":"open","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"title":"Ship the order"},"output":{"stepType":"AUTOMATED_ACTION","ticketId":"664a7b31fceb21c04fab384e7","number":1,"title":"Ship the order","status":"OPEN","priority":"NORMAL","assigneeId":null},"outcome":"COMPLETED","attempt":1,"attempt_started_at":"2030-01-07T09:02:00Z"}'),
	('664a7b31f3fb27a9a503f7b5f.0000002', '664a7b31f3fb27a9a503f7b5f', 'sign', 'REJECTED', true, '{"number":2,"step_id":"sign","step_name":"sign","step_type":"APPROVAL","visit":1,"status":"REJECTED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"APPROVAL","outcome":"REJECTED","comments":null,"votes":[{"userId":"664a7b2f768f392765f9ea896","name":"Lee","email":"lee@example.com","decision":"REJECTED","comment":null,"at":"2030-01-07T09:02:00+00:00","onBehalfOfId":null}],"autoApproved":false,"autoRejected":false},"outcome":"REJECTED","completed_by_id":"664a7b2f768f392765f9ea896","task":{"assignment_type":"user","votes":[{"user_id":"664a7b2f768f392765f9ea896","decision":"REJECTED","at":"2030-01-07T09:02:00Z"}],"votes_needed":1}}'),
	('664a7b31f3fb27a9a503f7b5f.0000004', '664a7b31f3fb27a9a503f7b5f', 'appeal', 'ASSIGNED', false, '{"number":4,"step_id":"appeal","step_name":"appeal","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"user","awaiting":["664a7b2f768f392765f9ea896"]}}'),
	('664a7b32035c1a6152658a7f6.0000001', '664a7b32035c1a6152658a7f6', 'wait', 'IN_PROGRESS', false, '{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:02:00Z"}'),
	('664a7b321aa800ef500361eb7.0000001', '664a7b321aa800ef500361eb7', 'fork', 'COMPLETED', true, '{"number":1,"step_id":"fork","step_name":"fork","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}'),
	('664a7b321aa800ef500361eb7.0000003', '664a7b321aa800ef500361eb7', 'work', 'ASSIGNED', false, '{"number":3,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"user","awaiting":["664a7b2f768f392765f9ea896"]}}'),
	('664a7b321aa800ef500361eb7.0000002', '664a7b321aa800ef500361eb7', 'sign', 'REJECTED', true, '{"number":2,"step_id":"sign","step_name":"sign","step_type":"APPROVAL","visit":1,"status":"REJECTED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"APPROVAL","outcome":"REJECTED","comments":null,"votes":[{"userId":"664a7b2f768f392765f9ea896","name":"Lee","email":"lee@example.com","decision":"REJECTED","comment":null,"at":"2030-01-07T09:02:00+00:00","onBehalfOfId":null}],"autoApproved":false,"autoRejected":false},"outcome":"REJECTED","completed_by_id":"664a7b2f768f392765f9ea896","task":{"assignment_type":"user","votes":[{"user_id":"664a7b2f768f392765f9ea896","decision":"REJECTED","at":"2030-01-07T09:02:00Z"}],"votes_needed":1}}'),
	('664a7b321aa800ef500361eb7.0000004', '664a7b321aa800ef500361eb7', 'appeal', 'COMPLETED', true, '{"number":4,"step_id":"appeal","step_name":"appeal","step_type":"MANUAL_TASK","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"MANUAL_TASK","outcome":"COMPLETED","comments":null},"outcome":"COMPLETED","completed_by_id":"664a7b2f768f392765f9ea896","task":{"assignment_type":"user"}}'),
	('664a7b3237fb6bea3e39886e5.0000001', '664a7b3237fb6bea3e39886e5', 'fork', 'COMPLETED', true, '{"number":1,"step_id":"fork","step_name":"fork","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}'),
	('664a7b3237fb6bea3e39886e5.0000004', '664a7b3237fb6bea3e39886e5', 'work', 'ASSIGNED', false, '{"number":4,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"user","awaiting":["664a7b2f768f392765f9ea896"]}}'),
	('664a7b3237fb6bea3e39886e5.0000002', '664a7b3237fb6bea3e39886e5', 'fast', 'COMPLETED', true, '{"number":2,"step_id":"fast","step_name":"fast","step_type":"MANUAL_TASK","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"MANUAL_TASK","outcome":"COMPLETED","comments":null},"outcome":"COMPLETED","completed_by_id":"664a7b2f768f392765f9ea896","task":{"assignment_type":"user"}}'),
	('664a7b3237fb6bea3e39886e5.0000003', '664a7b3237fb6bea3e39886e5', 'slow', 'CANCELLED', false, '{"number":3,"step_id":"slow","step_name":"slow","step_type":"MANUAL_TASK","visit":1,"status":"CANCELLED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"user"}}'),
	('664a7b3237fb6bea3e39886e5.0000005', '664a7b3237fb6bea3e39886e5', 'race', 'COMPLETED', true, '{"number":5,"step_id":"race","step_name":"race","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"fields":{"race":true}},"output":{"stepType":"AUTOMATED_ACTION","updated":["race"]},"outcome":"COMPLETED","attempt":1}'),
	('664a7b32505739d74605f9461.0000001', '664a7b32505739d74605f9461', 'crashed', 'IN_PROGRESS', false, '{"number":1,"step_id":"crashed","step_name":"crashed","step_type":"AUTOMATED_ACTION","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:02:00Z","input":{"url":"{{ secrets.OUTSIDE }}/crashed","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"attempt":2,"attempt_started_at":"2030-01-07T09:02:00Z"}'),
	('664a7b3267bcbaa5c40de3d43.0000001', '664a7b3267bcbaa5c40de3d43', 'fork', 'COMPLETED', true, '{"number":1,"step_id":"fork","step_name":"fork","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}'),
	('664a7b33eaa504d59039248c6.0000006', '664a7b33eaa504d59039248c6', 'sign', 'REJECTED', true, '{"number":6,"step_id":"sign","step_name":"sign","step_type":"APPROVAL","visit":1,"status":"REJECTED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"APPROVAL","outcome":"REJECTED","comments":null,"votes":[{"userId":"664a7b2f768f392765f9ea896","name":"Lee","email":"lee@example.com","decision":"REJECTED","comment":null,"at":"2030-01-07T09:02:00+00:00","onBehalfOfId":null}],"autoApproved":false,"autoRejected":false},"outcome":"REJECTED","completed_by_id":"664a7b2f768f392765f9ea896","task":{"assignment_type":"user","votes":[{"user_id":"664a7b2f768f392765f9ea896","decision":"REJECTED","at":"2030-01-07T09:02:00Z"}],"votes_needed":1}}'),
	('664a7b3267bcbaa5c40de3d43.0000003', '664a7b3267bcbaa5c40de3d43', 'work', 'COMPLETED', true, '{"number":3,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"MANUAL_TASK","outcome":"COMPLETED","comments":null},"outcome":"COMPLETED","completed_by_id":"664a7b2f768f392765f9ea896","task":{"assignment_type":"user"}}'),
	('664a7b3267bcbaa5c40de3d43.0000002', '664a7b3267bcbaa5c40de3d43', 'abandoned', 'CANCELLED', false, '{"number":2,"step_id":"abandoned","step_name":"abandoned","step_type":"AUTOMATED_ACTION","visit":1,"status":"CANCELLED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"url":"{{ secrets.OUTSIDE }}/abandoned","headers":{"X-Token":"{{ secrets.TOKEN }}"},"body":{"id":7}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"attempt":2,"attempt_started_at":"2030-01-07T09:02:00Z"}'),
	('664a7b3267bcbaa5c40de3d43.0000004', '664a7b3267bcbaa5c40de3d43', 'race', 'COMPLETED', true, '{"number":4,"step_id":"race","step_name":"race","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}'),
	('664a7b33b2a07b9752f11ac37.0000001', '664a7b33b2a07b9752f11ac37', 'fork', 'COMPLETED', true, '{"number":1,"step_id":"fork","step_name":"fork","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}'),
	('664a7b33b2a07b9752f11ac37.0000003', '664a7b33b2a07b9752f11ac37', 'slow', 'ASSIGNED', false, '{"number":3,"step_id":"slow","step_name":"slow","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"user","awaiting":["664a7b2f768f392765f9ea896"]}}'),
	('664a7b33b2a07b9752f11ac37.0000004', '664a7b33b2a07b9752f11ac37', 'work', 'ASSIGNED', false, '{"number":4,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"user","awaiting":["664a7b2f768f392765f9ea896"]}}'),
	('664a7b33cefe1193037622759.0000001', '664a7b33cefe1193037622759', 'fork', 'COMPLETED', true, '{"number":1,"step_id":"fork","step_name":"fork","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}'),
	('664a7b33cefe1193037622759.0000003', '664a7b33cefe1193037622759', 'work', 'ASSIGNED', false, '{"number":3,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"user","awaiting":["664a7b2f768f392765f9ea896"]}}'),
	('664a7b33eaa504d59039248c6.0000001', '664a7b33eaa504d59039248c6', 'fork', 'COMPLETED', true, '{"number":1,"step_id":"fork","step_name":"fork","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}'),
	('664a7b33eaa504d59039248c6.0000002', '664a7b33eaa504d59039248c6', 'draft', 'COMPLETED', true, '{"number":2,"step_id":"draft","step_name":"draft","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"fields":{"draft":true}},"output":{"stepType":"AUTOMATED_ACTION","updated":["draft"]},"outcome":"COMPLETED","attempt":1}'),
	('664a7b33eaa504d59039248c6.0000004', '664a7b33eaa504d59039248c6', 'middle', 'ASSIGNED', false, '{"number":4,"step_id":"middle","step_name":"middle","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"user","awaiting":["664a7b2f768f392765f9ea896"]}}'),
	('664a7b33eaa504d59039248c6.0000007', '664a7b33eaa504d59039248c6', 'draft', 'COMPLETED', true, '{"number":7,"step_id":"draft","step_name":"draft","step_type":"AUTOMATED_ACTION","visit":2,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","input":{"fields":{"draft":true}},"output":{"stepType":"AUTOMATED_ACTION","updated":["draft"]},"outcome":"COMPLETED","attempt":1}'),
	('664a7b33eaa504d59039248c6.0000008', '664a7b33eaa504d59039248c6', 'sign', 'ASSIGNED', false, '{"number":8,"step_id":"sign","step_name":"sign","step_type":"APPROVAL","visit":2,"status":"ASSIGNED","started_at":"2030-01-07T09:02:00Z","task":{"assignment_type":"user","awaiting":["664a7b2f768f392765f9ea896"],"votes_needed":1}}'),
	('664a7b33eaa504d59039248c6.0000003', '664a7b33eaa504d59039248c6', 'left', 'COMPLETED', true, '{"number":3,"step_id":"left","step_name":"left","step_type":"MANUAL_TASK","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"MANUAL_TASK","outcome":"COMPLETED","comments":null},"outcome":"COMPLETED","completed_by_id":"664a7b2f768f392765f9ea896","task":{"assignment_type":"user"}}'),
	('664a7b33b2a07b9752f11ac37.0000002', '664a7b33b2a07b9752f11ac37', 'fast', 'COMPLETED', true, '{"number":2,"step_id":"fast","step_name":"fast","step_type":"MANUAL_TASK","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"MANUAL_TASK","outcome":"COMPLETED","comments":null},"outcome":"COMPLETED","completed_by_id":"664a7b2f768f392765f9ea896","task":{"assignment_type":"user"}}'),
	('664a7b33eaa504d59039248c6.0000005', '664a7b33eaa504d59039248c6', 'right', 'COMPLETED', true, '{"number":5,"step_id":"right","step_name":"right","step_type":"MANUAL_TASK","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"MANUAL_TASK","outcome":"COMPLETED","comments":null},"outcome":"COMPLETED","completed_by_id":"664a7b2f768f392765f9ea896","task":{"assignment_type":"user"}}'),
	('664a7b33cefe1193037622759.0000002', '664a7b33cefe1193037622759', 'sign', 'REJECTED', true, '{"number":2,"step_id":"sign","step_name":"sign","step_type":"APPROVAL","visit":1,"status":"REJECTED","started_at":"2030-01-07T09:02:00Z","finished_at":"2030-01-07T09:02:00Z","output":{"stepType":"APPROVAL","outcome":"REJECTED","comments":null,"votes":[{"userId":"664a7b2f768f392765f9ea896","name":"Lee","email":"lee@example.com","decision":"REJECTED","comment":null,"at":"2030-01-07T09:02:00+00:00","onBehalfOfId":null}],"autoApproved":false,"autoRejected":false},"outcome":"REJECTED","completed_by_id":"664a7b2f768f392765f9ea896","task":{"assignment_type":"user","votes":[{"user_id":"664a7b2f768f392765f9ea896","decision":"REJECTED","at":"2030-01-07T09:02:00Z"}],"votes_needed":1}}');
INSERT INTO public.tallies (id, count) VALUES
	('664a7b2eed70314c0b22c5104', 1);
INSERT INTO public.template_versions (id, number, definition, summary, rolled_back_from, published_by_id, published_at, template_id) VALUES
	('664a7b2fe01465bc29fc9c3a7.0000001', 1, '{"name":"overdue","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"deadline":{"minutes":1}}]}', '{"name":"overdue","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:00:00+00', '664a7b2fe01465bc29fc9c3a7'),
	('664a7b301df14144bf02fbdcf.0000001', 1, '{"name":"deadlines","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"deadline":{"hours":48,"reminders":[{"hours":1}]}}],"sla":{"hours":48,"reminders":[{"hours":1}]}}', '{"name":"deadlines","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b301df14144bf02fbdcf'),
	('664a7b30360815fd48a0722f3.0000001', 1, '{"name":"flagged","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"initiator_manager"}}]}', '{"name":"flagged","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b30360815fd48a0722f3'),
	('664a7b304f231bb48b48efb55.0000001', 1, '{"name":"claimed","steps":[{"id":"ask","type":"DATA_COLLECTION","config":{"formSchema":{"size":{"type":"integer"}},"prefillFields":{"size":3}},"nextSteps":["work"],"assignment":{"type":"initiator_manager"}},{"id":"work","type":"MANUAL_TASK","config":{"instructions":"Count.","checklist":[{"label":"Counted","required":true}]},"nextSteps":[],"assignment":{"type":"group","group":"finance"}}]}', '{"name":"claimed","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b304f231bb48b48efb55'),
	('664a7b30830e554906d18eee7.0000001', 1, '{"name":"within","steps":[{"id":"sign","type":"APPROVAL","config":{},"nextSteps":[],"assignment":{"type":"dynamic","expression":"{{ ''fay@example.com'' }}","within":"finance"}}]}', '{"name":"within","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b30830e554906d18eee7'),
	('664a7b30aa1878b0f262fd494.0000001', 1, '{"name":"delegated","steps":[{"id":"sign","type":"APPROVAL","config":{"quorum":2},"nextSteps":[],"assignment":{"type":"group","group":"finance"}}]}', '{"name":"delegated","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b30aa1878b0f262fd494'),
	('664a7b30cf5ebcc4a4da59e10.0000001', 1, '{"name":"outrun","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["left","right"]},{"id":"left","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"left":true}}},"nextSteps":["work"]},{"id":"right","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"right":true}}},"nextSteps":["work"]},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"join":"each"}]}', '{"name":"outrun","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b30cf5ebcc4a4da59e10'),
	('664a7b30e6654506e9ec7beec.0000001', 1, '{"name":"child","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}],"outputs":{"done":true}}', '{"name":"child","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b30e6654506e9ec7beec'),
	('664a7b30f2d11a4677ccb8193.0000001', 1, '{"name":"child_items","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2],"template":"child","concurrency":2,"collect":true},"nextSteps":[]}]}', '{"name":"child_items","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b30f2d11a4677ccb8193'),
	('664a7b310e3661680577cd680.0000001', 1, '{"name":"rate_limited","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2],"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/rate_limited","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"ratePerSecond":0.001},"nextSteps":[]}]}', '{"name":"rate_limited","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b310e3661680577cd680'),
	('664a7b3127fea530f1e4d8acd.0000001', 1, '{"name":"migrated","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2],"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/version_1","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', '{"name":"migrated","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b3127fea530f1e4d8acd'),
	('664a7b3127fea530f1e4d8acd.0000002', 2, '{"name":"migrated","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2],"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/version_2","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', '{"name":"migrated","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b3127fea530f1e4d8acd'),
	('664a7b316318455f731f3c7aa.0000001', 1, '{"name":"completed","steps":[{"id":"set","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"set":true}}},"nextSteps":[]}],"outputs":{"done":true}}', '{"name":"completed","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b316318455f731f3c7aa'),
	('664a7b31747eb98fdc4bd6e28.0000001', 1, '{"name":"compensating","steps":[{"id":"first","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/first","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["second"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo_first","headers":{"X-Token":"{{ secrets.TOKEN }}"}}}},{"id":"second","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/second","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["third"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo_second","headers":{"X-Token":"{{ secrets.TOKEN }}"}}}},{"id":"third","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/third","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}],"compensateOnFailure":true}', '{"name":"compensating","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b31747eb98fdc4bd6e28'),
	('664a7b31dd96a51b988595dfd.0000001', 1, '{"name":"blocked","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["sign","work"]},{"id":"sign","type":"APPROVAL","config":{"escalationStepId":"appeal"},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"appeal","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"merge","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"merge":true}}},"nextSteps":[]}]}', '{"name":"blocked","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b31dd96a51b988595dfd'),
	('664a7b3256b94fa52130dce26.0000001', 1, '{"name":"abandoned","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["abandoned","work"]},{"id":"abandoned","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/abandoned","headers":{"X-Token":"{{ secrets.TOKEN }}"},"body":{"id":7}}},"nextSteps":["race"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo_abandoned","headers":{"X-Token":"{{ secrets.TOKEN }}"},"body":{"id":"{{ stepOutputs.abandoned.body.id }}"}}}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["race"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"race","type":"PARALLEL_GATEWAY","config":{},"nextSteps":[],"join":"any"}]}', '{"name":"abandoned","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b3256b94fa52130dce26'),
	('664a7b31919670b143ff0afbb.0000001', 1, '{"name":"late_output","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["late","work"]},{"id":"late","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/late","headers":{"X-Token":"{{ secrets.TOKEN }}"},"body":{"id":7}}},"nextSteps":["race"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo_late","headers":{"X-Token":"{{ secrets.TOKEN }}"},"body":{"id":"{{ stepOutputs.late.body.id }}"}}}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["race"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"race","type":"PARALLEL_GATEWAY","config":{},"nextSteps":[],"join":"any"}]}', '{"name":"late_output","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b31919670b143ff0afbb'),
	('664a7b31bfc613c60e75767c6.0000001', 1, '{"name":"on_order","steps":[{"id":"open","type":"AUTOMATED_ACTION","config":{"actionType":"create_ticket","actionConfig":{"title":"Ship the order"}},"nextSteps":[]}],"triggers":[{"type":"EVENT","event":"order.paid"}]}', '{"name":"on_order","description":null,"category":null,"tags":[],"trigger_types":["EVENT"],"events":["order.paid"],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b31bfc613c60e75767c6'),
	('664a7b31cb352a5fc37c0e409.0000001', 1, '{"name":"on_ticket","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}],"triggers":[{"type":"EVENT","event":"ticket.created"}]}', '{"name":"on_ticket","description":null,"category":null,"tags":[],"trigger_types":["EVENT"],"events":["ticket.created"],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b31cb352a5fc37c0e409'),
	('664a7b320a2a2a3ed6799a726.0000001', 1, '{"name":"parked","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["sign","work"]},{"id":"sign","type":"APPROVAL","config":{"escalationStepId":"appeal"},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"appeal","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"merge","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"merge":true}}},"nextSteps":[]}]}', '{"name":"parked","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b320a2a2a3ed6799a726'),
	('664a7b32285cc628ebfdbf589.0000001', 1, '{"name":"lost_race","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["fast","slow","work"]},{"id":"fast","type":"MANUAL_TASK","config":{},"nextSteps":["race"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"slow","type":"MANUAL_TASK","config":{},"nextSteps":["race","merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"race","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"race":true}}},"nextSteps":[],"join":"any"},{"id":"merge","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"merge":true}}},"nextSteps":[]}]}', '{"name":"lost_race","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b32285cc628ebfdbf589'),
	('664a7b32424a6a08f858500b2.0000001', 1, '{"name":"crashed","steps":[{"id":"crashed","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/crashed","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', '{"name":"crashed","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b32424a6a08f858500b2'),
	('664a7b338f71473dc2ffd9a9c.0000001', 1, '{"name":"won_race","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["fast","slow","work"]},{"id":"fast","type":"MANUAL_TASK","config":{},"nextSteps":["race"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"slow","type":"MANUAL_TASK","config":{},"nextSteps":["race","merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"race","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"race":true}}},"nextSteps":[],"join":"any"},{"id":"merge","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"merge":true}}},"nextSteps":[]}]}', '{"name":"won_race","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b338f71473dc2ffd9a9c'),
	('664a7b33ba945278598246ad7.0000001', 1, '{"name":"queued_block","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["sign","work"]},{"id":"sign","type":"APPROVAL","config":{"escalationStepId":"appeal"},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"appeal","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"merge","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"merge":true}}},"nextSteps":[]}]}', '{"name":"queued_block","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b33ba945278598246ad7'),
	('664a7b33d5ff5613b14ff4e63.0000001', 1, '{"name":"rework","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["draft","left","middle","right"]},{"id":"draft","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"draft":true}}},"nextSteps":["sign"]},{"id":"sign","type":"APPROVAL","config":{"escalationStepId":"draft"},"nextSteps":["left","middle","right"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"left","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]},"join":"each"},{"id":"middle","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]},"join":"each"},{"id":"right","type":"MANUAL_TASK","config":{},"nextSteps":["check"],"assignment":{"type":"user","users":["lee@example.com"]},"join":"each"},{"id":"check","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"merge","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"merge":true}}},"nextSteps":[]}]}', '{"name":"rework","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '664a7b2eefe884ef78d32dbfd', '2030-01-07 09:02:00+00', '664a7b33d5ff5613b14ff4e63');
INSERT INTO public.templates (id, name, folded_name, category, draft, revision, latest_version, published, active, archived, webhook_token, created_at, updated_at, tenant_id) VALUES
	('664a7b2fe01465bc29fc9c3a7', 'overdue', 'overdue', NULL, '{"name":"overdue","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"deadline":{"minutes":1}}]}', 1, 1, true, true, false, '-u0mcgsr7uWYZqdoil8CGKbOVcCAq3141SbAHiiUVLg', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b301df14144bf02fbdcf', 'deadlines', 'deadlines', NULL, '{"name":"deadlines","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"deadline":{"hours":48,"reminders":[{"hours":1}]}}],"sla":{"hours":48,"reminders":[{"hours":1}]}}', 1, 1, true, true, false, '79uKfyzsdUxOPa_xWSZh9wokzK6zF_n2vbOWjaIbaFk', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b30360815fd48a0722f3', 'flagged', 'flagged', NULL, '{"name":"flagged","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"initiator_manager"}}]}', 1, 1, true, true, false, 'nTCFAB-aCr__XMtMnJJNZZYbDTz7Mo49-bb9Xfg74v4', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b304f231bb48b48efb55', 'claimed', 'claimed', NULL, '{"name":"claimed","steps":[{"id":"ask","type":"DATA_COLLECTION","config":{"formSchema":{"size":{"type":"integer"}},"prefillFields":{"size":3}},"nextSteps":["work"],"assignment":{"type":"initiator_manager"}},{"id":"work","type":"MANUAL_TASK","config":{"instructions":"Count.","checklist":[{"label":"Counted","required":true}]},"nextSteps":[],"assignment":{"type":"group","group":"finance"}}]}', 1, 1, true, true, false, '7CRNQEuPsYNu47KQshGHng7WXRVV2mOJ1w0CJLB_Qpw', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b30830e554906d18eee7', 'within', 'within', NULL, '{"name":"within","steps":[{"id":"sign","type":"APPROVAL","config":{},"nextSteps":[],"assignment":{"type":"dynamic","expression":"{{ ''fay@example.com'' }}","within":"finance"}}]}', 1, 1, true, true, false, 'n645uVepyumXHtI6ANKhftoAUapoN1fr-H6NeI19aJI', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b30aa1878b0f262fd494', 'delegated', 'delegated', NULL, '{"name":"delegated","steps":[{"id":"sign","type":"APPROVAL","config":{"quorum":2},"nextSteps":[],"assignment":{"type":"group","group":"finance"}}]}', 1, 1, true, true, false, 'vH5Dhwx0EPUpdNJ59zYYm-0HLK2TOoJFh2bNxe7RVdo', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b30cf5ebcc4a4da59e10', 'outrun', 'outrun', NULL, '{"name":"outrun","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["left","right"]},{"id":"left","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"left":true}}},"nextSteps":["work"]},{"id":"right","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"right":true}}},"nextSteps":["work"]},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"join":"each"}]}', 1, 1, true, true, false, 'UWx1avqQhfau9aVkb9R7FXkglzDsvlcXCvUSLkZ6SS0', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b30e6654506e9ec7beec', 'child', 'child', NULL, '{"name":"child","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}],"outputs":{"done":true}}', 1, 1, true, true, false, 'oyPxvCXr_eiSvKQly2yrM1UHi5Q37Z9EYdEy87stOPc', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b30f2d11a4677ccb8193', 'child_items', 'child_items', NULL, '{"name":"child_items","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2],"template":"child","concurrency":2,"collect":true},"nextSteps":[]}]}', 1, 1, true, true, false, 'y7WORC-ohfpUmiMe6K24F55amVG0I4c4vpK3dKge_3Q', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b310e3661680577cd680', 'rate_limited', 'rate_limited', NULL, '{"name":"rate_limited","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2],"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/rate_limited","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"ratePerSecond":0.001},"nextSteps":[]}]}', 1, 1, true, true, false, 'GsjgkrpqtKMF9oUD_d67oXBqZvS6JjtmjfDiMcvf-5g', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b31bfc613c60e75767c6', 'on_order', 'on_order', NULL, '{"name":"on_order","steps":[{"id":"open","type":"AUTOMATED_ACTION","config":{"actionType":"create_ticket","actionConfig":{"title":"Ship the order"}},"nextSteps":[]}],"triggers":[{"type":"EVENT","event":"order.paid"}]}', 1, 1, true, true, false, 'yG92qLmfnuYqCDQpAA56IqvDqigCIVLPwQnX3reXzNM', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b3127fea530f1e4d8acd', 'migrated', 'migrated', NULL, '{"name":"migrated","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2],"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/version_2","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', 2, 2, true, true, false, '_qhetB7-VoibLrCx5K8r190sdpm7ANrHaj6X3bTA3d8', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b316318455f731f3c7aa', 'completed', 'completed', NULL, '{"name":"completed","steps":[{"id":"set","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"set":true}}},"nextSteps":[]}],"outputs":{"done":true}}', 1, 1, true, true, false, 'c5i9wp4NsypYvrldU2y_afqCtKY9QDwPgL-xC1hrK1A', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b31cb352a5fc37c0e409', 'on_ticket', 'on_ticket', NULL, '{"name":"on_ticket","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}],"triggers":[{"type":"EVENT","event":"ticket.created"}]}', 1, 1, true, true, false, '58B0fEZEo8q3XKHxBQIBa8aNHuQLNPS3VmHLv6AEZVk', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b31dd96a51b988595dfd', 'blocked', 'blocked', NULL, '{"name":"blocked","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["sign","work"]},{"id":"sign","type":"APPROVAL","config":{"escalationStepId":"appeal"},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"appeal","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"merge","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"merge":true}}},"nextSteps":[]}]}', 1, 1, true, true, false, 'v-GM8DSLm1MzhEZW9lhYCDpEsTITF9Z-Ks_PO4f281w', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b31747eb98fdc4bd6e28', 'compensating', 'compensating', NULL, '{"name":"compensating","steps":[{"id":"first","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/first","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["second"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo_first","headers":{"X-Token":"{{ secrets.TOKEN }}"}}}},{"id":"second","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/second","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["third"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo_second","headers":{"X-Token":"{{ secrets.TOKEN }}"}}}},{"id":"third","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/third","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}],"compensateOnFailure":true}', 1, 1, true, true, false, 'mK4LZINZ68_sd_Ad1C46Yqhk8hNv49zXptZYRDMmHak', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b31919670b143ff0afbb', 'late_output', 'late_output', NULL, '{"name":"late_output","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["late","work"]},{"id":"late","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/late","headers":{"X-Token":"{{ secrets.TOKEN }}"},"body":{"id":7}}},"nextSteps":["race"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo_late","headers":{"X-Token":"{{ secrets.TOKEN }}"},"body":{"id":"{{ stepOutputs.late.body.id }}"}}}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["race"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"race","type":"PARALLEL_GATEWAY","config":{},"nextSteps":[],"join":"any"}]}', 1, 1, true, true, false, 'n4sTOcyBnS6xjCyMrzTfqMWAaYHaEMuLRLcDVPzswYo', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b3256b94fa52130dce26', 'abandoned', 'abandoned', NULL, '{"name":"abandoned","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["abandoned","work"]},{"id":"abandoned","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/abandoned","headers":{"X-Token":"{{ secrets.TOKEN }}"},"body":{"id":7}}},"nextSteps":["race"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo_abandoned","headers":{"X-Token":"{{ secrets.TOKEN }}"},"body":{"id":"{{ stepOutputs.abandoned.body.id }}"}}}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["race"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"race","type":"PARALLEL_GATEWAY","config":{},"nextSteps":[],"join":"any"}]}', 1, 1, true, true, false, 'Mm12PNeF4VdcG3EcdjcT6bxOxTBfmupTQrv62NyGqsg', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b320a2a2a3ed6799a726', 'parked', 'parked', NULL, '{"name":"parked","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["sign","work"]},{"id":"sign","type":"APPROVAL","config":{"escalationStepId":"appeal"},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"appeal","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"merge","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"merge":true}}},"nextSteps":[]}]}', 1, 1, true, true, false, 'Ei_ibaw4mCD2iCCGQQan1pQbUF7fY7vRRWo_HOauuck', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b32285cc628ebfdbf589', 'lost_race', 'lost_race', NULL, '{"name":"lost_race","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["fast","slow","work"]},{"id":"fast","type":"MANUAL_TASK","config":{},"nextSteps":["race"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"slow","type":"MANUAL_TASK","config":{},"nextSteps":["race","merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"race","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"race":true}}},"nextSteps":[],"join":"any"},{"id":"merge","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"merge":true}}},"nextSteps":[]}]}', 1, 1, true, true, false, 'ISmRDkRkE2xeNs3uWqRWbdYgM2M6spjiS23WrEJHl_8', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b32424a6a08f858500b2', 'crashed', 'crashed', NULL, '{"name":"crashed","steps":[{"id":"crashed","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/crashed","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', 1, 1, true, true, false, 'hV2nqyTvNjpKiUTB0OFnY7wjn0aNe9EoGROfABprQoI', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b338f71473dc2ffd9a9c', 'won_race', 'won_race', NULL, '{"name":"won_race","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["fast","slow","work"]},{"id":"fast","type":"MANUAL_TASK","config":{},"nextSteps":["race"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"slow","type":"MANUAL_TASK","config":{},"nextSteps":["race","merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"race","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"race":true}}},"nextSteps":[],"join":"any"},{"id":"merge","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"merge":true}}},"nextSteps":[]}]}', 1, 1, true, true, false, 'UBj6528_ZB1bmr0_tIGxRxuZFLgivXIm5C69jO8AIos', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b33ba945278598246ad7', 'queued_block', 'queued_block', NULL, '{"name":"queued_block","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["sign","work"]},{"id":"sign","type":"APPROVAL","config":{"escalationStepId":"appeal"},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"appeal","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"merge","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"merge":true}}},"nextSteps":[]}]}', 1, 1, true, true, false, 'U2dCo2pzvVkSrkjdBKGaUYake3Dt_ZIgXUkXxbMDPOw', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b33d5ff5613b14ff4e63', 'rework', 'rework', NULL, '{"name":"rework","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["draft","left","middle","right"]},{"id":"draft","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"draft":true}}},"nextSteps":["sign"]},{"id":"sign","type":"APPROVAL","config":{"escalationStepId":"draft"},"nextSteps":["left","middle","right"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"left","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]},"join":"each"},{"id":"middle","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]},"join":"each"},{"id":"right","type":"MANUAL_TASK","config":{},"nextSteps":["check"],"assignment":{"type":"user","users":["lee@example.com"]},"join":"each"},{"id":"check","type":"MANUAL_TASK","config":{},"nextSteps":["merge"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"merge","type":"AUTOMATED_ACTION","config":{"actionType":"update_field","actionConfig":{"fields":{"merge":true}}},"nextSteps":[]}]}', 1, 1, true, true, false, 'nTuby-Zk33GyIH-fRXTLGFsQu6Q7QhLgbhnvaAXz0Vk', '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00', '664a7b2eed70314c0b22c5104');
INSERT INTO public.tenants (id, name, active, is_first, epoch, created_at) VALUES
	('664a7b2eed70314c0b22c5104', 'default', true, true, 65, '2030-01-07 09:00:00+00');
INSERT INTO public.tickets (id, tenant_id, number, title, description, search_text, status, priority, assignee_id, creator_id, instance_id, comment_count, created_at, updated_at) VALUES
	('664a7b31fceb21c04fab384e7', '664a7b2eed70314c0b22c5104', 1, 'Ship the order', '', 'ship the order ', 'OPEN', 'NORMAL', NULL, NULL, '664a7b31ef7ac42c6ac1cfe9c', 0, '2030-01-07 09:02:00+00', '2030-01-07 09:02:00+00');
INSERT INTO public.tortoise_migrations (id, app, name, applied_at) VALUES
	(1, 'waypost', '0001_tables', '2027-01-09 19:01:24.279835+00'),
	(2, 'waypost', '0002_queue_and_partial_indexes', '2027-01-09 19:01:24.509982+00'),
	(3, 'waypost', '0003_procrastinate_3_12', '2027-01-09 19:01:24.558599+00');
INSERT INTO public.users (id, email, name, manager_id, timezone, active, password_hash, delegate_id, delegation_starts_at, delegation_ends_at, created_at, tenant_id) VALUES
	('664a7b2eefe884ef78d32dbfd', 'admin@localhost', 'Administrator', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b2f4326ed76a02cf68f3', 'max@example.com', 'Max', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b2f68bec941894c37c55', 'ana@example.com', 'Ana', '664a7b2f4326ed76a02cf68f3', 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b2f768f392765f9ea896', 'lee@example.com', 'Lee', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b2f949cadb2c2a0351e0', 'fay@example.com', 'Fay', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '664a7b2eed70314c0b22c5104'),
	('664a7b2facde9d0b4aaaad61b', 'fin@example.com', 'Fin', NULL, 'UTC', true, NULL, '664a7b2f768f392765f9ea896', '2030-01-07 09:02:00+00', '2030-02-06 09:02:00+00', '2030-01-07 09:00:00+00', '664a7b2eed70314c0b22c5104');
INSERT INTO public.variables (id, value) VALUES
	('664a7b30dd0ed8bc8a5ad5039."left"', 'true'),
	('664a7b30dd0ed8bc8a5ad5039."right"', 'true'),
	('664a7b316fb03eaac740c7053."set"', 'true'),
	('664a7b3237fb6bea3e39886e5."race"', 'true'),
	('664a7b33eaa504d59039248c6."draft"', 'true');
SELECT pg_catalog.setval('public.procrastinate_events_id_seq', 1, false);
SELECT pg_catalog.setval('public.procrastinate_jobs_id_seq', 26, true);
SELECT pg_catalog.setval('public.procrastinate_periodic_defers_id_seq', 8, true);
SELECT pg_catalog.setval('public.procrastinate_workers_id_seq', 4, true);
SELECT pg_catalog.setval('public.tortoise_migrations_id_seq', 3, true);
ALTER TABLE ONLY public.activities
    ADD CONSTRAINT activities_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.attachment_chunks
    ADD CONSTRAINT attachment_chunks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.attachment_links
    ADD CONSTRAINT attachment_links_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.attachments
    ADD CONSTRAINT attachments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_entries
    ADD CONSTRAINT audit_entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.calendars
    ADD CONSTRAINT calendars_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.event_deliveries
    ADD CONSTRAINT event_deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.event_waits
    ADD CONSTRAINT event_waits_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_idempotency_key_key UNIQUE (idempotency_key);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.group_members
    ADD CONSTRAINT group_members_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT groups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.installation_facts
    ADD CONSTRAINT installation_facts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.instance_triggers
    ADD CONSTRAINT instance_triggers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.instances
    ADD CONSTRAINT instances_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.open_counts
    ADD CONSTRAINT open_counts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.password_attempts
    ADD CONSTRAINT password_attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.procrastinate_events
    ADD CONSTRAINT procrastinate_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_unique UNIQUE (task_name, periodic_id, defer_timestamp);
ALTER TABLE ONLY public.procrastinate_workers
    ADD CONSTRAINT procrastinate_workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.role_holders
    ADD CONSTRAINT role_holders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.roles
    ADD CONSTRAINT roles_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.step_executions
    ADD CONSTRAINT step_executions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.template_versions
    ADD CONSTRAINT template_versions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.templates
    ADD CONSTRAINT templates_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.templates
    ADD CONSTRAINT templates_webhook_token_key UNIQUE (webhook_token);
ALTER TABLE ONLY public.tenants
    ADD CONSTRAINT tenants_name_key UNIQUE (name);
ALTER TABLE ONLY public.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ticket_comments
    ADD CONSTRAINT ticket_comments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ticket_rotations
    ADD CONSTRAINT ticket_rotations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tortoise_migrations
    ADD CONSTRAINT tortoise_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.calendars
    ADD CONSTRAINT uid_calendars_tenant__5062cb UNIQUE (tenant_id, folded_name);
ALTER TABLE ONLY public.group_members
    ADD CONSTRAINT uid_group_membe_group_i_871198 UNIQUE (group_id, user_id);
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT uid_groups_tenant__d8f0cc UNIQUE (tenant_id, folded_name);
ALTER TABLE ONLY public.role_holders
    ADD CONSTRAINT uid_role_holder_user_id_cf0cd9 UNIQUE (user_id, role_id);
ALTER TABLE ONLY public.roles
    ADD CONSTRAINT uid_roles_tenant__85ec67 UNIQUE (tenant_id, folded_name);
ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT uid_secrets_tenant__279918 UNIQUE (tenant_id, name);
ALTER TABLE ONLY public.template_versions
    ADD CONSTRAINT uid_template_ve_templat_eac4a9 UNIQUE (template_id, number);
ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT uid_tickets_tenant__7d66c2 UNIQUE (tenant_id, number);
ALTER TABLE ONLY public.tortoise_migrations
    ADD CONSTRAINT uid_tortoise_mi_app_3803a5 UNIQUE (app, name);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT uid_users_tenant__2db383 UNIQUE (tenant_id, email);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.variables
    ADD CONSTRAINT variables_pkey PRIMARY KEY (id);
CREATE INDEX idx_assignments_assigne_a0f015 ON public.assignments USING btree (assignee_id, standing, inbox_order, template_id, step_type, deadline_at);
CREATE INDEX idx_assignments_assigne_b1007e ON public.assignments USING btree (assignee_id, instance_id);
CREATE INDEX idx_attachment__attachm_4bccdd ON public.attachment_chunks USING btree (attachment_id);
CREATE INDEX idx_attachment__attachm_8da259 ON public.attachment_links USING btree (attachment_id);
CREATE INDEX idx_attachment__instanc_c3bb12 ON public.attachment_links USING btree (instance_id);
CREATE INDEX idx_attachments_attache_991931 ON public.attachments USING btree (attached, uploader_id);
CREATE INDEX idx_audit_entri_actor_i_28a8b5 ON public.audit_entries USING btree (actor_id, at);
CREATE INDEX idx_audit_entri_subject_1efc42 ON public.audit_entries USING btree (subject_id);
CREATE INDEX idx_audit_entri_tenant__3f37ed ON public.audit_entries USING btree (tenant_id, action, at);
CREATE INDEX idx_audit_entri_tenant__4f9a56 ON public.audit_entries USING btree (tenant_id, at);
CREATE INDEX idx_credentials_user_id_7230a6 ON public.credentials USING btree (user_id);
CREATE INDEX idx_event_waits_address_fa23bb ON public.event_waits USING btree (address, created_at, id);
CREATE INDEX idx_events_address_691304 ON public.events USING btree (address, created_at, id);
CREATE INDEX idx_events_expires_bd9a29 ON public.events USING btree (expires_at);
CREATE INDEX idx_instances_templat_b873f9 ON public.instances USING btree (template_id, created_at);
CREATE INDEX idx_instances_tenant__088ee0 ON public.instances USING btree (tenant_id, status, created_at, template_id, priority, initiator_id);
CREATE INDEX idx_instances_tenant__73cff5 ON public.instances USING btree (tenant_id, trigger_type, created_at);
CREATE INDEX idx_instances_tenant__9f2289 ON public.instances USING btree (tenant_id, priority, created_at, template_id, status, initiator_id);
CREATE INDEX idx_instances_tenant__c06bed ON public.instances USING btree (tenant_id, created_at);
CREATE INDEX idx_instances_tenant__e8b821 ON public.instances USING btree (tenant_id, updated_at);
CREATE INDEX idx_notificatio_user_id_8d780e ON public.notifications USING btree (user_id, created_at);
CREATE INDEX idx_password_at_forgott_63bbb0 ON public.password_attempts USING btree (forgotten_at);
CREATE INDEX idx_procrastinate_jobs_worker_not_null ON public.procrastinate_jobs USING btree (worker_id) WHERE ((worker_id IS NOT NULL) AND (status = 'doing'::public.procrastinate_job_status));
CREATE INDEX idx_procrastinate_workers_last_heartbeat ON public.procrastinate_workers USING btree (last_heartbeat);
CREATE INDEX idx_schedules_due_at_d403de ON public.schedules USING btree (due_at);
CREATE INDEX idx_schedules_templat_c49c50 ON public.schedules USING btree (template_id);
CREATE INDEX idx_templates_tenant__0c5750 ON public.templates USING btree (tenant_id, folded_name);
CREATE INDEX idx_tickets_assigne_dd5709 ON public.tickets USING btree (assignee_id, status);
CREATE INDEX idx_tickets_instanc_d32a29 ON public.tickets USING btree (instance_id);
CREATE INDEX idx_tickets_tenant__a2d103 ON public.tickets USING btree (tenant_id, status, number);
CREATE UNIQUE INDEX instances_business_key ON public.instances USING btree (template_id, business_key) WHERE ((business_key IS NOT NULL) AND (status = ANY (ARRAY['PENDING'::text, 'RUNNING'::text, 'PAUSED'::text])));
CREATE INDEX instances_correlation ON public.instances USING btree (correlation_id) WHERE (correlation_id IS NOT NULL);
CREATE INDEX instances_due ON public.instances USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE UNIQUE INDEX instances_idempotency ON public.instances USING btree (idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE INDEX instances_initiator ON public.instances USING btree (initiator_id, created_at) WHERE (initiator_id IS NOT NULL);
CREATE INDEX instances_keyed ON public.instances USING btree (business_key) WHERE (business_key IS NOT NULL);
CREATE INDEX instances_open ON public.instances USING btree (tenant_id, updated_at) WHERE (status = ANY (ARRAY['PENDING'::text, 'RUNNING'::text, 'PAUSED'::text]));
CREATE INDEX instances_parent ON public.instances USING btree (parent_id) WHERE (parent_id IS NOT NULL);
CREATE INDEX instances_unfinished ON public.instances USING btree (template_id, status, id) WHERE (finished_at IS NULL);
CREATE INDEX notifications_instance ON public.notifications USING btree (instance_id);
CREATE INDEX notifications_unread ON public.notifications USING btree (user_id, created_at) WHERE (read_at IS NULL);
CREATE INDEX procrastinate_events_job_id_fkey_v1 ON public.procrastinate_events USING btree (job_id);
CREATE UNIQUE INDEX procrastinate_jobs_lock_idx_v1 ON public.procrastinate_jobs USING btree (lock) WHERE (status = 'doing'::public.procrastinate_job_status);
CREATE INDEX procrastinate_jobs_priority_idx_v1 ON public.procrastinate_jobs USING btree (priority DESC, id) WHERE (status = 'todo'::public.procrastinate_job_status);
CREATE INDEX procrastinate_jobs_queue_name_idx_v1 ON public.procrastinate_jobs USING btree (queue_name);
CREATE UNIQUE INDEX procrastinate_jobs_queueing_lock_idx_v1 ON public.procrastinate_jobs USING btree (queueing_lock) WHERE (status = 'todo'::public.procrastinate_job_status);
CREATE INDEX procrastinate_jobs_todo_doing_lock_idx_v1 ON public.procrastinate_jobs USING btree (lock) WHERE (status = ANY (ARRAY['todo'::public.procrastinate_job_status, 'doing'::public.procrastinate_job_status]));
CREATE INDEX procrastinate_periodic_defers_job_id_fkey_v1 ON public.procrastinate_periodic_defers USING btree (job_id);
CREATE INDEX step_executions_output ON public.step_executions USING btree (instance_id, step_name, id) WHERE has_output;
CREATE INDEX waypost_jobs_locked ON public.procrastinate_jobs USING btree (lock) WHERE (lock IS NOT NULL);
CREATE INDEX waypost_jobs_ready ON public.procrastinate_jobs USING btree (queue_name, COALESCE((args ->> 'share'::text), ''::text), ((- priority)), id) WHERE ((status = 'todo'::public.procrastinate_job_status) AND (scheduled_at IS NULL));
CREATE INDEX waypost_jobs_scheduled ON public.procrastinate_jobs USING btree (scheduled_at) WHERE ((status = 'todo'::public.procrastinate_job_status) AND (scheduled_at IS NOT NULL));
CREATE STATISTICS public.instances_initiators (mcv) ON initiator_id, status, priority FROM public.instances;
CREATE STATISTICS public.instances_kinds (mcv) ON template_id, trigger_type, status, priority FROM public.instances;
ALTER STATISTICS public.instances_kinds SET STATISTICS 500;
CREATE TRIGGER procrastinate_jobs_notify_queue_job_aborted_v1 AFTER UPDATE OF abort_requested ON public.procrastinate_jobs FOR EACH ROW WHEN (((old.abort_requested = false) AND (new.abort_requested = true) AND (new.status = 'doing'::public.procrastinate_job_status))) EXECUTE FUNCTION public.procrastinate_notify_queue_abort_job_v1();
CREATE TRIGGER procrastinate_jobs_notify_queue_job_inserted_v1 AFTER INSERT ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::public.procrastinate_job_status)) EXECUTE FUNCTION public.procrastinate_notify_queue_job_inserted_v1();
ALTER TABLE public.procrastinate_jobs DISABLE TRIGGER procrastinate_jobs_notify_queue_job_inserted_v1;
CREATE TRIGGER procrastinate_trigger_abort_requested_events_v1 AFTER UPDATE OF abort_requested ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.abort_requested = true)) EXECUTE FUNCTION public.procrastinate_trigger_abort_requested_events_procedure_v1();
CREATE TRIGGER procrastinate_trigger_delete_jobs_v1 BEFORE DELETE ON public.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION public.procrastinate_unlink_periodic_defers_v1();
CREATE TRIGGER procrastinate_trigger_scheduled_events_v1 AFTER INSERT OR UPDATE ON public.procrastinate_jobs FOR EACH ROW WHEN (((new.scheduled_at IS NOT NULL) AND (new.status = 'todo'::public.procrastinate_job_status))) EXECUTE FUNCTION public.procrastinate_trigger_function_scheduled_events_v1();
ALTER TABLE public.procrastinate_jobs DISABLE TRIGGER procrastinate_trigger_scheduled_events_v1;
CREATE TRIGGER procrastinate_trigger_status_events_insert_v1 AFTER INSERT ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::public.procrastinate_job_status)) EXECUTE FUNCTION public.procrastinate_trigger_function_status_events_insert_v1();
ALTER TABLE public.procrastinate_jobs DISABLE TRIGGER procrastinate_trigger_status_events_insert_v1;
CREATE TRIGGER procrastinate_trigger_status_events_update_v1 AFTER UPDATE OF status ON public.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION public.procrastinate_trigger_function_status_events_update_v1();
ALTER TABLE public.procrastinate_jobs DISABLE TRIGGER procrastinate_trigger_status_events_update_v1;
ALTER TABLE ONLY public.attachment_chunks
    ADD CONSTRAINT attachment_chunks_attachment_id_fkey FOREIGN KEY (attachment_id) REFERENCES public.attachments(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.attachment_links
    ADD CONSTRAINT attachment_links_attachment_id_fkey FOREIGN KEY (attachment_id) REFERENCES public.attachments(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.calendars
    ADD CONSTRAINT calendars_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE RESTRICT;
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE RESTRICT;
ALTER TABLE ONLY public.group_members
    ADD CONSTRAINT group_members_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.group_members
    ADD CONSTRAINT group_members_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT groups_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE RESTRICT;
ALTER TABLE ONLY public.procrastinate_events
    ADD CONSTRAINT procrastinate_events_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.procrastinate_jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES public.procrastinate_workers(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.procrastinate_jobs(id);
ALTER TABLE ONLY public.role_holders
    ADD CONSTRAINT role_holders_role_id_fkey FOREIGN KEY (role_id) REFERENCES public.roles(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.role_holders
    ADD CONSTRAINT role_holders_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.roles
    ADD CONSTRAINT roles_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE RESTRICT;
ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE RESTRICT;
ALTER TABLE ONLY public.template_versions
    ADD CONSTRAINT template_versions_template_id_fkey FOREIGN KEY (template_id) REFERENCES public.templates(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.templates
    ADD CONSTRAINT templates_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE RESTRICT;
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE RESTRICT;
