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
	('6648d5cb5009dd67294a81017.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cb183c3af62e2ba4845","details":null}'),
	('6648d5cb5009dd67294a81017.0000002', '{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"work","actor_id":null,"details":{"userIds":["6648d5cb25eaa098ec22bf6dd"],"count":1}}'),
	('6648d5cb6051d5afc518ad6ba.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cb183c3af62e2ba4845","details":null}'),
	('6648d5cb6051d5afc518ad6ba.0000002', '{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"ask","actor_id":null,"details":{"userIds":["6648d5cb25eaa098ec22bf6dd"],"count":1}}'),
	('6648d5cb6d03a6043a985be79.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cb183c3af62e2ba4845","details":null}'),
	('6648d5cb6d03a6043a985be79.0000002', '{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"sign","actor_id":null,"details":{"userIds":["6648d5cb2dd467ab0d861675d","6648d5cb37837e55b3ad3835d"],"count":2}}'),
	('6648d5cb7446604650657284e.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cb183c3af62e2ba4845","details":null}'),
	('6648d5cb7446604650657284e.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}'),
	('6648d5cb7bf81a5226f3e61be.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cb183c3af62e2ba4845","details":null}'),
	('6648d5cb7bf81a5226f3e61be.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"retry","actor_id":null,"details":null}'),
	('6648d5cb7bf81a5226f3e61be.0000003', '{"sequence":3,"action":"STEP_ATTEMPT_FAILED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"retry","actor_id":null,"details":{"attempt":1,"code":"HTTP_ERROR","retryAt":"2030-01-07T10:01:07.560790+00:00"}}'),
	('6648d5cb84e7f1cff58f19048.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cb183c3af62e2ba4845","details":null}'),
	('6648d5cb84e7f1cff58f19048.0000002', '{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"fork","actor_id":null,"details":null}'),
	('6648d5cb84e7f1cff58f19048.0000003', '{"sequence":3,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"early","actor_id":null,"details":null}'),
	('6648d5cb84e7f1cff58f19048.0000004', '{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":3,"step_id":"work","actor_id":null,"details":{"userIds":["6648d5cb25eaa098ec22bf6dd"],"count":1}}'),
	('6648d5cb84e7f1cff58f19048.0000005', '{"sequence":5,"action":"STEP_COMPLETED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"early","actor_id":null,"details":null}'),
	('6648d5cb8f984585242022bc0.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cb183c3af62e2ba4845","details":null}'),
	('6648d5cb8f984585242022bc0.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"sub","actor_id":null,"details":null}'),
	('6648d5cb90e26da37707eb170.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":null,"details":null}'),
	('6648d5cb90e26da37707eb170.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}'),
	('6648d5cb955a70ec0fe6a352f.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cb183c3af62e2ba4845","details":null}'),
	('6648d5cb955a70ec0fe6a352f.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"each","actor_id":null,"details":null}'),
	('6648d5cb9e8315211339e08a2.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cb183c3af62e2ba4845","details":null}'),
	('6648d5cb9e8315211339e08a2.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"hear","actor_id":null,"details":null}'),
	('6648d5cba85187c2484f78b4e.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cb183c3af62e2ba4845","details":null}'),
	('6648d5cba85187c2484f78b4e.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}'),
	('6648d5cbad713a955d49f5e8a.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cb183c3af62e2ba4845","details":null}'),
	('6648d5cbad713a955d49f5e8a.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"failed","actor_id":null,"details":null}'),
	('6648d5cbad713a955d49f5e8a.0000003', '{"sequence":3,"action":"STEP_FAILED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"failed","actor_id":null,"details":{"code":"HTTP_ERROR"}}'),
	('6648d5cbad713a955d49f5e8a.0000004', '{"sequence":4,"action":"WORKFLOW_FAILED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":null,"details":{"code":"HTTP_ERROR","message":"The server answered with status 400.","stepId":"failed"}}'),
	('6648d5cbb73571d0f0f6eaf39.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cb183c3af62e2ba4845","details":null}'),
	('6648d5cbb73571d0f0f6eaf39.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"do","actor_id":null,"details":null}'),
	('6648d5cbb73571d0f0f6eaf39.0000003', '{"sequence":3,"action":"STEP_COMPLETED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"do","actor_id":null,"details":null}'),
	('6648d5cbb73571d0f0f6eaf39.0000004', '{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"work","actor_id":null,"details":{"userIds":["6648d5cb25eaa098ec22bf6dd"],"count":1}}'),
	('6648d5cb6d03a6043a985be79.0000003', '{"sequence":3,"action":"STEP_VOTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"sign","actor_id":"6648d5cb2dd467ab0d861675d","details":{"outcome":"APPROVED"}}'),
	('6648d5cba85187c2484f78b4e.0000003', '{"sequence":3,"action":"WORKFLOW_PAUSED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cac0f04966883c4456a","details":null}'),
	('6648d5cbd6d03a31a5f095a35.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cb183c3af62e2ba4845","details":null}'),
	('6648d5cbd6d03a31a5f095a35.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"queued","actor_id":null,"details":null}'),
	('6648d5cbb73571d0f0f6eaf39.0000005', '{"sequence":5,"action":"STEP_CANCELLED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"work","actor_id":null,"details":{"reason":"The instance was cancelled."}}'),
	('6648d5cbb73571d0f0f6eaf39.0000006', '{"sequence":6,"action":"WORKFLOW_CANCELLING","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6648d5cac0f04966883c4456a","details":{"reason":null}}'),
	('6648d5cbb73571d0f0f6eaf39.0000007', '{"sequence":7,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":3,"step_id":"do","actor_id":null,"details":{"compensates":1}}');
INSERT INTO public.assignments (id, assignee_id, tenant_id, template_id, instance_id, execution_id, step_type, standing, deadline_at, inbox_order) VALUES
	('6648d5cb5009dd67294a81017.0000001.6648d5cb25eaa098ec22bf6dd', '6648d5cb25eaa098ec22bf6dd', '6648d5cabf01737b10e858269', '6648d5cb471eb67b5690eb345', '6648d5cb5009dd67294a81017', '6648d5cb5009dd67294a81017.0000001', 'MANUAL_TASK', 'AWAITED', '2030-01-09 09:00:00+00', '30203001090900006648d5cb5009dd67294a81017.0000001'),
	('6648d5cb6051d5afc518ad6ba.0000001.6648d5cb25eaa098ec22bf6dd', '6648d5cb25eaa098ec22bf6dd', '6648d5cabf01737b10e858269', '6648d5cb57aa95acaa1acce0f', '6648d5cb6051d5afc518ad6ba', '6648d5cb6051d5afc518ad6ba.0000001', 'DATA_COLLECTION', 'AWAITED', NULL, '31203001070900006648d5cb6051d5afc518ad6ba.0000001'),
	('6648d5cb6d03a6043a985be79.0000001.6648d5cb3de5ecb943d34558c', '6648d5cb3de5ecb943d34558c', '6648d5cabf01737b10e858269', '6648d5cb6372cec5128401b84', '6648d5cb6d03a6043a985be79', '6648d5cb6d03a6043a985be79.0000001', 'APPROVAL', 'WATCHED', NULL, '31203001070900006648d5cb6d03a6043a985be79.0000001'),
	('6648d5cb6d03a6043a985be79.0000001.6648d5cb37837e55b3ad3835d', '6648d5cb37837e55b3ad3835d', '6648d5cabf01737b10e858269', '6648d5cb6372cec5128401b84', '6648d5cb6d03a6043a985be79', '6648d5cb6d03a6043a985be79.0000001', 'APPROVAL', 'AWAITED', NULL, '31203001070900006648d5cb6d03a6043a985be79.0000001'),
	('6648d5cb84e7f1cff58f19048.0000003.6648d5cb25eaa098ec22bf6dd', '6648d5cb25eaa098ec22bf6dd', '6648d5cabf01737b10e858269', '6648d5cb7e52370a544bbac35', '6648d5cb84e7f1cff58f19048', '6648d5cb84e7f1cff58f19048.0000003', 'MANUAL_TASK', 'AWAITED', NULL, '31203001070900006648d5cb84e7f1cff58f19048.0000003'),
	('6648d5cb6d03a6043a985be79.0000001.6648d5cb2dd467ab0d861675d', '6648d5cb2dd467ab0d861675d', '6648d5cabf01737b10e858269', '6648d5cb6372cec5128401b84', '6648d5cb6d03a6043a985be79', '6648d5cb6d03a6043a985be79.0000001', 'APPROVAL', 'PAST', NULL, '31203001070900006648d5cb6d03a6043a985be79.0000001'),
	('6648d5cbb73571d0f0f6eaf39.0000002.6648d5cb25eaa098ec22bf6dd', '6648d5cb25eaa098ec22bf6dd', '6648d5cabf01737b10e858269', '6648d5cbb0626553fc25070b6', '6648d5cbb73571d0f0f6eaf39', '6648d5cbb73571d0f0f6eaf39.0000002', 'MANUAL_TASK', 'PAST', NULL, '31203001070900006648d5cbb73571d0f0f6eaf39.0000002');
INSERT INTO public.attempts (id, record) VALUES
	('6648d5cb7bf81a5226f3e61be.0000001.0000002.0000001', '{"execution":1,"item":null,"number":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"}}'),
	('6648d5cb955a70ec0fe6a352f.0000001-1.0000003.0000001', '{"execution":1,"item":1,"number":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"}}'),
	('6648d5cbad713a955d49f5e8a.0000001.0000002.0000001', '{"execution":1,"item":null,"number":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"}}');
INSERT INTO public.audit_entries (id, tenant_id, at, actor_id, action, subject_type, subject_id, details) VALUES
	('6648d5cac17717856f1cab942', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', NULL, 'USER_CREATED', 'USER', '6648d5cac0f04966883c4456a', '{"email":"admin@localhost","name":"Administrator","roles":["admin"]}'),
	('6648d5cac9cd225cc5f3c626e', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', NULL, 'TOKEN_CREATED', 'CREDENTIAL', 'WAYPOST_ADMIN_TOKEN', NULL),
	('6648d5cb05680342bcc4ecda4', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'USER_CREATED', 'USER', '6648d5cb0320b2a1698ac0f4b', '{"email":"max@example.com","name":"Max","roles":["member"]}'),
	('6648d5cb119e962755b23e22b', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TOKEN_CREATED', 'CREDENTIAL', '6648d5cb116f47d2a0b299fce', '{"name":"test","user":"max@example.com"}'),
	('6648d5cb1ae46f82a6198fe37', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'USER_CREATED', 'USER', '6648d5cb183c3af62e2ba4845', '{"email":"ana@example.com","name":"Ana","managerId":"6648d5cb0320b2a1698ac0f4b","roles":["member"]}'),
	('6648d5cb2413ab24bd26a8eb9', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TOKEN_CREATED', 'CREDENTIAL', '6648d5cb23f42f72cad7c7dcc', '{"name":"test","user":"ana@example.com"}'),
	('6648d5cb26e030debce84b50d', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'USER_CREATED', 'USER', '6648d5cb25eaa098ec22bf6dd', '{"email":"lee@example.com","name":"Lee","roles":["member"]}'),
	('6648d5cb2b8e6fe7e0ef7689a', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TOKEN_CREATED', 'CREDENTIAL', '6648d5cb2b63e7ddb0f8efc25', '{"name":"test","user":"lee@example.com"}'),
	('6648d5cb2ef9df1874a5ba627', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'USER_CREATED', 'USER', '6648d5cb2dd467ab0d861675d', '{"email":"fay@example.com","name":"Fay","roles":["member"]}'),
	('6648d5cb33d8aef2d230db69d', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TOKEN_CREATED', 'CREDENTIAL', '6648d5cb33bf02a816eca623c', '{"name":"test","user":"fay@example.com"}'),
	('6648d5cb3819c016d58755274', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'USER_CREATED', 'USER', '6648d5cb37837e55b3ad3835d', '{"email":"fin@example.com","name":"Fin","roles":["member"]}'),
	('6648d5cb3add2b10b65f8fa72', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TOKEN_CREATED', 'CREDENTIAL', '6648d5cb3ac29ce0a738c838d', '{"name":"test","user":"fin@example.com"}'),
	('6648d5cb3f5e7ebe6722b061c', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'GROUP_CREATED', 'GROUP', '6648d5cb3de5ecb943d34558c', '{"name":"finance","added":["6648d5cb183c3af62e2ba4845","6648d5cb2dd467ab0d861675d","6648d5cb37837e55b3ad3835d"]}'),
	('6648d5cb422c01c08e1b89327', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'SECRET_SET', 'SECRET', '6648d5cb41adcc8e03b8bdd0c', '{"name":"OUTSIDE"}'),
	('6648d5cb44ebe5810ad3e5977', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'SECRET_SET', 'SECRET', '6648d5cb44ac864714fdc7413', '{"name":"TOKEN"}'),
	('6648d5cb47676744c2ef1b395', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cb471eb67b5690eb345', '{"name":"task"}'),
	('6648d5cb4bb8e83dd98820ac2', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cb471eb67b5690eb345', '{"name":"task","version":1}'),
	('6648d5cb5009dd67294a81017.0000001', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb183c3af62e2ba4845', 'WORKFLOW_STARTED', 'INSTANCE', '6648d5cb5009dd67294a81017', NULL),
	('6648d5cb57c1c9ce65a96e73e', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cb57aa95acaa1acce0f', '{"name":"form"}'),
	('6648d5cb5b366240d25c00e76', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cb57aa95acaa1acce0f', '{"name":"form","version":1}'),
	('6648d5cb6051d5afc518ad6ba.0000001', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb183c3af62e2ba4845', 'WORKFLOW_STARTED', 'INSTANCE', '6648d5cb6051d5afc518ad6ba', NULL),
	('6648d5cb63b0a262fabe06c21', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cb6372cec5128401b84', '{"name":"approval"}'),
	('6648d5cb6727ce7590f39030a', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cb6372cec5128401b84', '{"name":"approval","version":1}'),
	('6648d5cb6d03a6043a985be79.0000001', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb183c3af62e2ba4845', 'WORKFLOW_STARTED', 'INSTANCE', '6648d5cb6d03a6043a985be79', NULL),
	('6648d5cb6f4e5a4e9fdd6a323', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cb6f348ecb0962ad7ec', '{"name":"timer"}'),
	('6648d5cb7246f28780794df34', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cb6f348ecb0962ad7ec', '{"name":"timer","version":1}'),
	('6648d5cb7446604650657284e.0000001', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb183c3af62e2ba4845', 'WORKFLOW_STARTED', 'INSTANCE', '6648d5cb7446604650657284e', NULL),
	('6648d5cb785c5738555e0ab53', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cb784241eeb0545ce7e', '{"name":"retry"}'),
	('6648d5cb79f30721a01ce48e0', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cb784241eeb0545ce7e', '{"name":"retry","version":1}'),
	('6648d5cb7bf81a5226f3e61be.0000001', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb183c3af62e2ba4845', 'WORKFLOW_STARTED', 'INSTANCE', '6648d5cb7bf81a5226f3e61be', NULL),
	('6648d5cb7e6c537ba98a27802', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cb7e52370a544bbac35', '{"name":"join"}'),
	('6648d5cb8172687f134d43af7', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cb7e52370a544bbac35', '{"name":"join","version":1}'),
	('6648d5cb84e7f1cff58f19048.0000001', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb183c3af62e2ba4845', 'WORKFLOW_STARTED', 'INSTANCE', '6648d5cb84e7f1cff58f19048', NULL),
	('6648d5cb876670bcb62225680', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cb8738d42ebd50a9a48', '{"name":"child"}'),
	('6648d5cb89caa1159fd72a6bc', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cb8738d42ebd50a9a48', '{"name":"child","version":1}'),
	('6648d5cb8c0099422baee418c', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cb8be81c319557d59cb', '{"name":"parent"}'),
	('6648d5cb8d939e179e40711b3', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cb8be81c319557d59cb', '{"name":"parent","version":1}'),
	('6648d5cb8f984585242022bc0.0000001', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb183c3af62e2ba4845', 'WORKFLOW_STARTED', 'INSTANCE', '6648d5cb8f984585242022bc0', NULL),
	('6648d5cb918d1bab2eb0d20cb', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cb9174de6226ffbcad1', '{"name":"items"}'),
	('6648d5cb9350626a49a30fe2a', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cb9174de6226ffbcad1', '{"name":"items","version":1}'),
	('6648d5cb955a70ec0fe6a352f.0000001', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb183c3af62e2ba4845', 'WORKFLOW_STARTED', 'INSTANCE', '6648d5cb955a70ec0fe6a352f', NULL),
	('6648d5cb9e8315211339e08a2.0000001', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb183c3af62e2ba4845', 'WORKFLOW_STARTED', 'INSTANCE', '6648d5cb9e8315211339e08a2', NULL),
	('6648d5cba85187c2484f78b4e.0000001', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb183c3af62e2ba4845', 'WORKFLOW_STARTED', 'INSTANCE', '6648d5cba85187c2484f78b4e', NULL),
	('6648d5cbad713a955d49f5e8a.0000001', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb183c3af62e2ba4845', 'WORKFLOW_STARTED', 'INSTANCE', '6648d5cbad713a955d49f5e8a', NULL),
	('6648d5cbb73571d0f0f6eaf39.0000001', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb183c3af62e2ba4845', 'WORKFLOW_STARTED', 'INSTANCE', '6648d5cbb73571d0f0f6eaf39', NULL),
	('6648d5cb6d03a6043a985be79.0000003', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb2dd467ab0d861675d', 'STEP_VOTED', 'INSTANCE', '6648d5cb6d03a6043a985be79', '{"stepId":"sign","outcome":"APPROVED"}'),
	('6648d5cba85187c2484f78b4e.0000003', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'WORKFLOW_PAUSED', 'INSTANCE', '6648d5cba85187c2484f78b4e', NULL),
	('6648d5cb98e66cc967039a536', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cb98cce779c6d5a0a6f', '{"name":"event"}'),
	('6648d5cb9a88c0abcd527e091', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cb98cce779c6d5a0a6f', '{"name":"event","version":1}'),
	('6648d5cba240876af90d8d7d1', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cba1f85810708b4c795', '{"name":"paused"}'),
	('6648d5cba5e39a8aafe080a58', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cba1f85810708b4c795', '{"name":"paused","version":1}'),
	('6648d5cba9b7d5d2ef7f550c2', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cba99fa9292abd70bee', '{"name":"failed"}'),
	('6648d5cbab57cbe07b65a2407', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cba99fa9292abd70bee', '{"name":"failed","version":1}'),
	('6648d5cbb15e22d4614bcdad2', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cbb0626553fc25070b6', '{"name":"cancelling"}'),
	('6648d5cbb3a4555e80c12a675', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cbb0626553fc25070b6', '{"name":"cancelling","version":1}'),
	('6648d5cbd00862a00172c5fc1', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_CREATED', 'TEMPLATE', '6648d5cbcfd80c9f532d281b2', '{"name":"queued"}'),
	('6648d5cbd4396989794c2e5f1', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6648d5cbcfd80c9f532d281b2', '{"name":"queued","version":1}'),
	('6648d5cbd6d03a31a5f095a35.0000001', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cb183c3af62e2ba4845', 'WORKFLOW_STARTED', 'INSTANCE', '6648d5cbd6d03a31a5f095a35', NULL),
	('6648d5cbb73571d0f0f6eaf39.0000006', '6648d5cabf01737b10e858269', '2030-01-07 09:00:00+00', '6648d5cac0f04966883c4456a', 'WORKFLOW_CANCELLING', 'INSTANCE', '6648d5cbb73571d0f0f6eaf39', '{"reason":null}');
INSERT INTO public.credentials (id, kind, name, digest, user_id, role_id, parent_id, created_at, expires_at, revoked_at, last_used_at, tenant_id) VALUES
	('WAYPOST_ADMIN_TOKEN', 'TOKEN', 'WAYPOST_ADMIN_TOKEN', '9cb5cddee4ca0ffb90e097b8be28465c5a43f8bafb28fc484b1f64b2aa60f909', '6648d5cac0f04966883c4456a', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb116f47d2a0b299fce', 'TOKEN', 'test', '53d02a7359df5a5c53af6b6408507ff97f8003a692335f0b056297745ceeb016', '6648d5cb0320b2a1698ac0f4b', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, NULL, '6648d5cabf01737b10e858269'),
	('6648d5cb2b63e7ddb0f8efc25', 'TOKEN', 'test', 'e8349ff0cc46b5b700b594a4e0647c4e0bb0aea35ddecc9687940ec3ae6a1cea', '6648d5cb25eaa098ec22bf6dd', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, NULL, '6648d5cabf01737b10e858269'),
	('6648d5cb3ac29ce0a738c838d', 'TOKEN', 'test', '010a63e25de5981b800a163dddac3a8cf4aa5ac00cf22c2823a4203f7c630425', '6648d5cb37837e55b3ad3835d', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, NULL, '6648d5cabf01737b10e858269'),
	('6648d5cb23f42f72cad7c7dcc', 'TOKEN', 'test', '5d05f645b696baf5129e0f22d464e01566622d98c3b666ecdb05e441ab000dd7', '6648d5cb183c3af62e2ba4845', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb33bf02a816eca623c', 'TOKEN', 'test', 'dcbb92fc697c7ed219194b4563ffdc4a5333cbd55ef439cd0942a9a76001ec49', '6648d5cb2dd467ab0d861675d', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269');
INSERT INTO public.event_waits (id, address, created_at) VALUES
	('6648d5cb9e8315211339e08a2.0000001', '5a93b1994a7fc1c20de2c5f4a534a79f0f865f1040babe2c165fdb654ed0a0fb', '2030-01-07 09:00:00+00');
INSERT INTO public.group_members (id, group_id, user_id) VALUES
	('6648d5cb3eda1cd627cd520f2', '6648d5cb3de5ecb943d34558c', '6648d5cb183c3af62e2ba4845'),
	('6648d5cb3edbc17aa723357ae', '6648d5cb3de5ecb943d34558c', '6648d5cb2dd467ab0d861675d'),
	('6648d5cb3edc7ca75a6565533', '6648d5cb3de5ecb943d34558c', '6648d5cb37837e55b3ad3835d');
INSERT INTO public.groups (id, name, folded_name, tenant_id) VALUES
	('6648d5cb3de5ecb943d34558c', 'finance', 'finance', '6648d5cabf01737b10e858269');
INSERT INTO public.installation_facts (id, value) VALUES
	('procrastinate', '3.12.0'),
	('secret_key', '2acdf008194c1db1e9eefa42c11092d6784b33d4ee92309b2d82668f2440ad2d'),
	('swept_at', '2030-01-07T09:00:00+00:00');
INSERT INTO public.instance_triggers (id, record) VALUES
	('6648d5cb5009dd67294a81017', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6648d5cb6051d5afc518ad6ba', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6648d5cb6d03a6043a985be79', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6648d5cb7446604650657284e', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6648d5cb7bf81a5226f3e61be', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6648d5cb84e7f1cff58f19048', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6648d5cb8f984585242022bc0', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6648d5cb90e26da37707eb170', '{"parent_call":{"execution":1,"item":null,"input_digest":"e25cc943607a79f45a236688fccedcde422605a81063620af8ab2befd3b42f80"},"depth":1}'),
	('6648d5cb955a70ec0fe6a352f', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6648d5cb9e8315211339e08a2', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6648d5cba85187c2484f78b4e', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6648d5cbad713a955d49f5e8a', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6648d5cbb73571d0f0f6eaf39', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6648d5cbd6d03a31a5f095a35', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO public.instances (id, tenant_id, template_id, trigger_type, initiator_id, started_by, caused_by, correlation_id, business_key, idempotency_key, parent_id, search_text, created_at, revision, version, status, priority, updated_at, finished_at, due_at, record) VALUES
	('6648d5cb5009dd67294a81017', '6648d5cabf01737b10e858269', '6648d5cb471eb67b5690eb345', 'MANUAL', '6648d5cb183c3af62e2ba4845', '6648d5cb183c3af62e2ba4845', NULL, 'task', NULL, NULL, NULL, 'task task 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, '2030-01-09 09:00:00+00', '{"position":{"flow":{"open":{"1":"work"}},"steps":{"1":{"step_id":"work","deadline":{"due_at":"2030-01-09T09:00:00Z"},"pools":[{"type":"user","names":["lee@example.com"]}]}},"involved_people":true},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-09T09:00:00Z"}'),
	('6648d5cb6051d5afc518ad6ba', '6648d5cabf01737b10e858269', '6648d5cb57aa95acaa1acce0f', 'MANUAL', '6648d5cb183c3af62e2ba4845', '6648d5cb183c3af62e2ba4845', NULL, 'form', NULL, NULL, NULL, 'form form 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"ask"}},"steps":{"1":{"step_id":"ask","pools":[{"type":"user","names":["lee@example.com"]}]}},"involved_people":true},"sequence":2,"executions_made":1,"data_bytes":46}'),
	('6648d5cb7446604650657284e', '6648d5cabf01737b10e858269', '6648d5cb6f348ecb0962ad7ec', 'MANUAL', '6648d5cb183c3af62e2ba4845', '6648d5cb183c3af62e2ba4845', NULL, 'timer', NULL, NULL, NULL, 'timer timer 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, '2030-01-07 10:00:00+00', '{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:00:00Z"}}},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-07T10:00:00Z"}'),
	('6648d5cb7bf81a5226f3e61be', '6648d5cabf01737b10e858269', '6648d5cb784241eeb0545ce7e', 'MANUAL', '6648d5cb183c3af62e2ba4845', '6648d5cb183c3af62e2ba4845', NULL, 'retry', NULL, NULL, NULL, 'retry retry 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, '2030-01-07 10:01:07.56079+00', '{"position":{"flow":{"open":{"1":"retry"}},"steps":{"1":{"step_id":"retry","calls":{"-1":{"token":3,"queue":"default","retry_at":"2030-01-07T10:01:07.560790Z","failures":1}}}},"serial":3},"sequence":3,"executions_made":1,"data_bytes":46,"due_at":"2030-01-07T10:01:07.560790Z"}'),
	('6648d5cb84e7f1cff58f19048', '6648d5cabf01737b10e858269', '6648d5cb7e52370a544bbac35', 'MANUAL', '6648d5cb183c3af62e2ba4845', '6648d5cb183c3af62e2ba4845', NULL, 'join', NULL, NULL, NULL, 'join join 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"3":"work"},"parked":{"joined":{"early":{}}}},"steps":{"3":{"step_id":"work","pools":[{"type":"user","names":["lee@example.com"]}]}},"serial":2,"involved_people":true},"sequence":5,"executions_made":3,"data_bytes":133}'),
	('6648d5cb8f984585242022bc0', '6648d5cabf01737b10e858269', '6648d5cb8be81c319557d59cb', 'MANUAL', '6648d5cb183c3af62e2ba4845', '6648d5cb183c3af62e2ba4845', NULL, 'parent', NULL, NULL, NULL, 'parent parent 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"sub"}},"steps":{"1":{"step_id":"sub","calls":{"-1":{"token":1,"queue":"default","child_id":"6648d5cb90e26da37707eb170"}}}},"serial":2},"sequence":2,"executions_made":1,"data_bytes":46}'),
	('6648d5cb90e26da37707eb170', '6648d5cabf01737b10e858269', '6648d5cb8738d42ebd50a9a48', 'SUB_WORKFLOW', '6648d5cb183c3af62e2ba4845', '6648d5cb8f984585242022bc0', NULL, 'parent', NULL, NULL, '6648d5cb8f984585242022bc0', 'child parent', '2030-01-07 09:00:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, '2030-01-07 10:00:00+00', '{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:00:00Z"}}},"sequence":2,"executions_made":1,"data_bytes":2,"due_at":"2030-01-07T10:00:00Z"}'),
	('6648d5cb955a70ec0fe6a352f', '6648d5cabf01737b10e858269', '6648d5cb9174de6226ffbcad1', 'MANUAL', '6648d5cb183c3af62e2ba4845', '6648d5cb183c3af62e2ba4845', NULL, 'items', NULL, NULL, NULL, 'items items 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 3, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, '2030-01-07 10:05:26.145599+00', '{"position":{"flow":{"open":{"1":"each"}},"steps":{"1":{"step_id":"each","calls":{"1":{"token":4,"queue":"default","retry_at":"2030-01-07T10:05:26.145599Z","failures":1}},"items":{"total":3,"cursor":2,"succeeded":1,"output_bytes":26}}},"serial":4},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-07T10:05:26.145599Z"}'),
	('6648d5cb9e8315211339e08a2', '6648d5cabf01737b10e858269', '6648d5cb98cce779c6d5a0a6f', 'MANUAL', '6648d5cb183c3af62e2ba4845', '6648d5cb183c3af62e2ba4845', NULL, 'event', NULL, NULL, NULL, 'event event 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"hear"}},"steps":{"1":{"step_id":"hear"}}},"sequence":2,"executions_made":1,"data_bytes":46}'),
	('6648d5cbad713a955d49f5e8a', '6648d5cabf01737b10e858269', '6648d5cba99fa9292abd70bee', 'MANUAL', '6648d5cb183c3af62e2ba4845', '6648d5cb183c3af62e2ba4845', NULL, 'failed', NULL, NULL, NULL, 'failed failed 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 2, 1, 'FAILED', 1, '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', NULL, '{"position":{"flow":{"open":{"1":"failed"}},"steps":{"1":{"step_id":"failed","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"}}},"serial":2},"sequence":4,"executions_made":1,"data_bytes":46,"error_code":"HTTP_ERROR","error_message":"The server answered with status 400.","error_step_id":"failed"}'),
	('6648d5cb6d03a6043a985be79', '6648d5cabf01737b10e858269', '6648d5cb6372cec5128401b84', 'MANUAL', '6648d5cb183c3af62e2ba4845', '6648d5cb183c3af62e2ba4845', NULL, 'approval', NULL, NULL, NULL, 'approval approval 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"sign"}},"steps":{"1":{"step_id":"sign","pools":[{"type":"group","names":["finance"]}]}},"involved_people":true},"sequence":3,"executions_made":1,"data_bytes":46}'),
	('6648d5cba85187c2484f78b4e', '6648d5cabf01737b10e858269', '6648d5cba1f85810708b4c795', 'MANUAL', '6648d5cb183c3af62e2ba4845', '6648d5cb183c3af62e2ba4845', NULL, 'paused', NULL, NULL, NULL, 'paused paused 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 2, 1, 'PAUSED', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:00:00Z"}}},"sequence":3,"executions_made":1,"data_bytes":46}'),
	('6648d5cbd6d03a31a5f095a35', '6648d5cabf01737b10e858269', '6648d5cbcfd80c9f532d281b2', 'MANUAL', '6648d5cb183c3af62e2ba4845', '6648d5cb183c3af62e2ba4845', NULL, 'queued', NULL, NULL, NULL, 'queued queued 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"queued"}},"steps":{"1":{"step_id":"queued","calls":{"-1":{"token":1,"queue":"default","job":"j2"}}}},"serial":2},"sequence":2,"executions_made":1,"data_bytes":46}'),
	('6648d5cbb73571d0f0f6eaf39', '6648d5cabf01737b10e858269', '6648d5cbb0626553fc25070b6', 'MANUAL', '6648d5cb183c3af62e2ba4845', '6648d5cb183c3af62e2ba4845', NULL, 'cancelling', NULL, NULL, NULL, 'cancelling cancelling 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 3, 1, 'CANCELLING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{},"steps":{"3":{"step_id":"do","calls":{"-1":{"token":3,"queue":"default","job":"j4"}},"undo":true}},"serial":4,"involved_people":true,"ending":{}},"sequence":7,"executions_made":3,"data_bytes":102}');
INSERT INTO public.items (id, status, record) VALUES
	('6648d5cb955a70ec0fe6a352f.0000001.0000002', 'PENDING', '{"execution":1,"index":2,"status":"PENDING","value":3}'),
	('6648d5cb955a70ec0fe6a352f.0000001.0000000', 'COMPLETED', '{"execution":1,"index":0,"status":"COMPLETED","value":1,"input":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"status":200,"body":null},"attempt":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z"}'),
	('6648d5cb955a70ec0fe6a352f.0000001.0000001', 'IN_PROGRESS', '{"execution":1,"index":1,"status":"IN_PROGRESS","value":2,"input":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"},"attempt":1,"started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO public.notifications (id, tenant_id, user_id, instance_id, ticket_id, execution_id, kind, record, created_at, read_at) VALUES
	('6648d5cb5009dd67294a81017.0000001.0000000.0000000', '6648d5cabf01737b10e858269', '6648d5cb25eaa098ec22bf6dd', '6648d5cb5009dd67294a81017', NULL, '6648d5cb5009dd67294a81017.0000001', 'TASK', '{"subject":"work in task","message":"work in task is waiting for you."}', '2030-01-07 09:00:00+00', NULL),
	('6648d5cb6051d5afc518ad6ba.0000001.0000000.0000000', '6648d5cabf01737b10e858269', '6648d5cb25eaa098ec22bf6dd', '6648d5cb6051d5afc518ad6ba', NULL, '6648d5cb6051d5afc518ad6ba.0000001', 'TASK', '{"subject":"ask in form","message":"ask in form is waiting for you."}', '2030-01-07 09:00:00+00', NULL),
	('6648d5cb6d03a6043a985be79.0000001.0000000.0000000', '6648d5cabf01737b10e858269', '6648d5cb2dd467ab0d861675d', '6648d5cb6d03a6043a985be79', NULL, '6648d5cb6d03a6043a985be79.0000001', 'TASK', '{"subject":"sign in approval","message":"sign in approval is waiting for you."}', '2030-01-07 09:00:00+00', NULL),
	('6648d5cb6d03a6043a985be79.0000001.0000000.0000001', '6648d5cabf01737b10e858269', '6648d5cb37837e55b3ad3835d', '6648d5cb6d03a6043a985be79', NULL, '6648d5cb6d03a6043a985be79.0000001', 'TASK', '{}', '2030-01-07 09:00:00+00', NULL),
	('6648d5cb84e7f1cff58f19048.0000001.0000000.0000000', '6648d5cabf01737b10e858269', '6648d5cb25eaa098ec22bf6dd', '6648d5cb84e7f1cff58f19048', NULL, '6648d5cb84e7f1cff58f19048.0000003', 'TASK', '{"subject":"work in join","message":"work in join is waiting for you."}', '2030-01-07 09:00:00+00', NULL),
	('6648d5cbad713a955d49f5e8a.0000002.0000000.0000000', '6648d5cabf01737b10e858269', '6648d5cb183c3af62e2ba4845', '6648d5cbad713a955d49f5e8a', NULL, NULL, 'OUTCOME', '{"subject":"failed has stopped at failed","message":"failed has stopped at failed. The server answered with status 400."}', '2030-01-07 09:00:00+00', NULL),
	('6648d5cbb73571d0f0f6eaf39.0000002.0000000.0000000', '6648d5cabf01737b10e858269', '6648d5cb25eaa098ec22bf6dd', '6648d5cbb73571d0f0f6eaf39', NULL, '6648d5cbb73571d0f0f6eaf39.0000002', 'TASK', '{"subject":"work in cancelling","message":"work in cancelling is waiting for you."}', '2030-01-07 09:00:00+00', NULL);
INSERT INTO public.open_counts (id, count, ceiling) VALUES
	('6648d5cb183c3af62e2ba4845', 12, 100);
INSERT INTO public.procrastinate_jobs (id, queue_name, task_name, priority, lock, lock_mode, queueing_lock, args, status, scheduled_at, attempts, abort_requested, worker_id) VALUES
	(18, 'default', 'waypost.make_calls', 1, NULL, 'ordered', NULL, '{"job": "j2", "share": "6648d5cbcfd80c9f532d281b2", "instance_id": "6648d5cbd6d03a31a5f095a35"}', 'todo', NULL, 0, false, NULL),
	(19, 'default', 'waypost.make_calls', 1, NULL, 'ordered', NULL, '{"job": "j4", "share": "6648d5cbb0626553fc25070b6", "instance_id": "6648d5cbb73571d0f0f6eaf39"}', 'todo', NULL, 0, false, NULL);
INSERT INTO public.procrastinate_periodic_defers (id, task_name, defer_timestamp, job_id, periodic_id) VALUES
	(2, 'waypost.sweep', 1799408160, NULL, ''),
	(1, 'waypost.sweep_overdue', 1799408160, NULL, ''),
	(3, 'waypost.sweep_pending', 1799408160, NULL, ''),
	(4, 'waypost.sweep_events', 1799407800, NULL, '');
INSERT INTO public.role_holders (id, role_id, user_id) VALUES
	('6648d5cac1385579f161f908d', '6648d5cac0e031a1b42f349df', '6648d5cac0f04966883c4456a'),
	('6648d5cb0552c9f8c2b10bf74', '6648d5cabf3f5cb51190757de', '6648d5cb0320b2a1698ac0f4b'),
	('6648d5cb19fdf1d93d717165d', '6648d5cabf3f5cb51190757de', '6648d5cb183c3af62e2ba4845'),
	('6648d5cb26ac384d2da45a93e', '6648d5cabf3f5cb51190757de', '6648d5cb25eaa098ec22bf6dd'),
	('6648d5cb2ed9090f719df30c2', '6648d5cabf3f5cb51190757de', '6648d5cb2dd467ab0d861675d'),
	('6648d5cb3805ca8f3295cbf03', '6648d5cabf3f5cb51190757de', '6648d5cb37837e55b3ad3835d');
INSERT INTO public.roles (id, name, folded_name, permissions, tenant_id) VALUES
	('6648d5cabf3f5cb51190757de', 'member', 'member', NULL, '6648d5cabf01737b10e858269'),
	('6648d5cabf80697a96f1391dc', 'operator', 'operator', NULL, '6648d5cabf01737b10e858269'),
	('6648d5cac0ca00295baca74df', 'designer', 'designer', NULL, '6648d5cabf01737b10e858269'),
	('6648d5cac0e031a1b42f349df', 'admin', 'admin', NULL, '6648d5cabf01737b10e858269');
INSERT INTO public.secrets (id, name, ciphertext, updated_at, tenant_id) VALUES
	('6648d5cb41adcc8e03b8bdd0c', 'OUTSIDE', 'gAAAAABrQMooOQuGQj7txceEnclctUxa_BC4HOfbuudpGcUZdcYpTTfaL5IOhROco1atTIrqANejqOyTYc66ttt6efph_3S-y-Gsm1l_zNF3tI6A1-dmFRA=', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb44ac864714fdc7413', 'TOKEN', 'gAAAAABrQMooSmkdxuDLkIUC5HCNepk_TEA6ZooO0483tIgyCjDeFF50RJpCPjEKk7hDKkIvOrbrLYC0dVLgtQCedjYitgs-QA==', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269');
INSERT INTO public.step_executions (id, instance_id, step_name, status, has_output, record) VALUES
	('6648d5cb5009dd67294a81017.0000001', '6648d5cb5009dd67294a81017', 'work', 'ASSIGNED', false, '{"number":1,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user","awaiting":["6648d5cb25eaa098ec22bf6dd"],"deadline_at":"2030-01-09T09:00:00Z"}}'),
	('6648d5cb6051d5afc518ad6ba.0000001', '6648d5cb6051d5afc518ad6ba', 'ask', 'ASSIGNED', false, '{"number":1,"step_id":"ask","step_name":"ask","step_type":"DATA_COLLECTION","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user","awaiting":["6648d5cb25eaa098ec22bf6dd"],"form_schema":{"size":{"type":"integer","required":true}},"prefill":{}}}'),
	('6648d5cb7446604650657284e.0000001', '6648d5cb7446604650657284e', 'wait', 'IN_PROGRESS', false, '{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}'),
	('6648d5cb7bf81a5226f3e61be.0000001', '6648d5cb7bf81a5226f3e61be', 'retry', 'IN_PROGRESS', false, '{"number":1,"step_id":"retry","step_name":"retry","step_type":"AUTOMATED_ACTION","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/retry","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"},"attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}'),
	('6648d5cb84e7f1cff58f19048.0000001', '6648d5cb84e7f1cff58f19048', 'fork', 'COMPLETED', true, '{"number":1,"step_id":"fork","step_name":"fork","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}'),
	('6648d5cb84e7f1cff58f19048.0000003', '6648d5cb84e7f1cff58f19048', 'work', 'ASSIGNED', false, '{"number":3,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user","awaiting":["6648d5cb25eaa098ec22bf6dd"]}}'),
	('6648d5cb84e7f1cff58f19048.0000002', '6648d5cb84e7f1cff58f19048', 'early', 'COMPLETED', true, '{"number":2,"step_id":"early","step_name":"early","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/early","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"stepType":"AUTOMATED_ACTION","status":200,"body":null},"outcome":"COMPLETED","attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}'),
	('6648d5cb8f984585242022bc0.0000001', '6648d5cb8f984585242022bc0', 'sub', 'IN_PROGRESS', false, '{"number":1,"step_id":"sub","step_name":"sub","step_type":"SUB_WORKFLOW","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"template":"child","data":{}},"attempt":1,"child_id":"6648d5cb90e26da37707eb170"}'),
	('6648d5cb90e26da37707eb170.0000001', '6648d5cb90e26da37707eb170', 'wait', 'IN_PROGRESS', false, '{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}'),
	('6648d5cb955a70ec0fe6a352f.0000001', '6648d5cb955a70ec0fe6a352f', 'each', 'IN_PROGRESS', false, '{"number":1,"step_id":"each","step_name":"each","step_type":"FOR_EACH","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}'),
	('6648d5cb9e8315211339e08a2.0000001', '6648d5cb9e8315211339e08a2', 'hear', 'IN_PROGRESS', false, '{"number":1,"step_id":"hear","step_name":"hear","step_type":"WAIT_FOR_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}'),
	('6648d5cba85187c2484f78b4e.0000001', '6648d5cba85187c2484f78b4e', 'wait', 'IN_PROGRESS', false, '{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}'),
	('6648d5cbad713a955d49f5e8a.0000001', '6648d5cbad713a955d49f5e8a', 'failed', 'FAILED', false, '{"number":1,"step_id":"failed","step_name":"failed","step_type":"AUTOMATED_ACTION","visit":1,"status":"FAILED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/failed","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"outcome":"FAILED","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"},"attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}'),
	('6648d5cbb73571d0f0f6eaf39.0000001', '6648d5cbb73571d0f0f6eaf39', 'do', 'COMPLETED', true, '{"number":1,"step_id":"do","step_name":"do","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/do","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"stepType":"AUTOMATED_ACTION","status":200,"body":null},"outcome":"COMPLETED","attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}'),
	('6648d5cb6d03a6043a985be79.0000001', '6648d5cb6d03a6043a985be79', 'sign', 'ASSIGNED', false, '{"number":1,"step_id":"sign","step_name":"sign","step_type":"APPROVAL","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"group","awaiting":["6648d5cb37837e55b3ad3835d"],"watching":["6648d5cb3de5ecb943d34558c"],"votes":[{"user_id":"6648d5cb2dd467ab0d861675d","decision":"APPROVED","at":"2030-01-07T09:00:00Z"}],"votes_needed":2}}'),
	('6648d5cbd6d03a31a5f095a35.0000001', '6648d5cbd6d03a31a5f095a35', 'queued', 'IN_PROGRESS', false, '{"number":1,"step_id":"queued","step_name":"queued","step_type":"AUTOMATED_ACTION","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/queued","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"attempt":1}'),
	('6648d5cbb73571d0f0f6eaf39.0000002', '6648d5cbb73571d0f0f6eaf39', 'work', 'CANCELLED', false, '{"number":2,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"CANCELLED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user"}}'),
	('6648d5cbb73571d0f0f6eaf39.0000003', '6648d5cbb73571d0f0f6eaf39', 'do', 'IN_PROGRESS', false, '{"number":3,"step_id":"do","step_name":"do","step_type":"AUTOMATED_ACTION","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/undo","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"attempt":1,"compensates":1}');
INSERT INTO public.template_versions (id, number, definition, summary, rolled_back_from, published_by_id, published_at, template_id) VALUES
	('6648d5cb471eb67b5690eb345.0000001', 1, '{"name":"task","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"deadline":{"hours":48}}]}', '{"name":"task","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cb471eb67b5690eb345'),
	('6648d5cb57aa95acaa1acce0f.0000001', 1, '{"name":"form","steps":[{"id":"ask","type":"DATA_COLLECTION","config":{"formSchema":{"size":{"type":"integer","required":true}}},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}', '{"name":"form","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cb57aa95acaa1acce0f'),
	('6648d5cb6372cec5128401b84.0000001', 1, '{"name":"approval","steps":[{"id":"sign","type":"APPROVAL","config":{"quorum":2},"nextSteps":[],"assignment":{"type":"group","group":"finance"}}]}', '{"name":"approval","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cb6372cec5128401b84'),
	('6648d5cb6f348ecb0962ad7ec.0000001', 1, '{"name":"timer","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}', '{"name":"timer","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cb6f348ecb0962ad7ec'),
	('6648d5cb784241eeb0545ce7e.0000001', 1, '{"name":"retry","steps":[{"id":"retry","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/retry","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}', '{"name":"retry","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cb784241eeb0545ce7e'),
	('6648d5cb7e52370a544bbac35.0000001', 1, '{"name":"join","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["early","work"]},{"id":"early","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/early","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["joined"]},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["joined"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"joined","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/joined","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', '{"name":"join","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cb7e52370a544bbac35'),
	('6648d5cb8738d42ebd50a9a48.0000001', 1, '{"name":"child","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}],"outputs":{"done":true}}', '{"name":"child","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cb8738d42ebd50a9a48'),
	('6648d5cb8be81c319557d59cb.0000001', 1, '{"name":"parent","steps":[{"id":"sub","type":"SUB_WORKFLOW","config":{"template":"child"},"nextSteps":[]}]}', '{"name":"parent","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cb8be81c319557d59cb'),
	('6648d5cb9174de6226ffbcad1.0000001', 1, '{"name":"items","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2,3],"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}', '{"name":"items","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cb9174de6226ffbcad1'),
	('6648d5cb98cce779c6d5a0a6f.0000001', 1, '{"name":"event","steps":[{"id":"hear","type":"WAIT_FOR_EVENT","config":{"event":"go","correlationKey":"key"},"nextSteps":[]}]}', '{"name":"event","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":["go"]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cb98cce779c6d5a0a6f'),
	('6648d5cba1f85810708b4c795.0000001', 1, '{"name":"paused","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}', '{"name":"paused","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cba1f85810708b4c795'),
	('6648d5cba99fa9292abd70bee.0000001', 1, '{"name":"failed","steps":[{"id":"failed","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/failed","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', '{"name":"failed","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cba99fa9292abd70bee'),
	('6648d5cbb0626553fc25070b6.0000001', 1, '{"name":"cancelling","steps":[{"id":"do","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/do","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["work"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo","headers":{"X-Token":"{{ secrets.TOKEN }}"}}}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}', '{"name":"cancelling","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cbb0626553fc25070b6'),
	('6648d5cbcfd80c9f532d281b2.0000001', 1, '{"name":"queued","steps":[{"id":"queued","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/queued","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', '{"name":"queued","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6648d5cac0f04966883c4456a', '2030-01-07 09:00:00+00', '6648d5cbcfd80c9f532d281b2');
INSERT INTO public.templates (id, name, folded_name, category, draft, revision, latest_version, published, active, archived, webhook_token, created_at, updated_at, tenant_id) VALUES
	('6648d5cb471eb67b5690eb345', 'task', 'task', NULL, '{"name":"task","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"deadline":{"hours":48}}]}', 1, 1, true, true, false, '8gzhQQNE79EqErJ8Gb9Evdgfo5p42g6QuLP9AK1V_IQ', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb57aa95acaa1acce0f', 'form', 'form', NULL, '{"name":"form","steps":[{"id":"ask","type":"DATA_COLLECTION","config":{"formSchema":{"size":{"type":"integer","required":true}}},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}', 1, 1, true, true, false, 'FlIP0_5DWz_keOhtT6o26jMNydNjWddvhBGBRTXZWVw', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb6372cec5128401b84', 'approval', 'approval', NULL, '{"name":"approval","steps":[{"id":"sign","type":"APPROVAL","config":{"quorum":2},"nextSteps":[],"assignment":{"type":"group","group":"finance"}}]}', 1, 1, true, true, false, '4JEPpEfa7QJreKcv7z0AfY_0MCRXwcsKd6zRhBwX1gY', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb6f348ecb0962ad7ec', 'timer', 'timer', NULL, '{"name":"timer","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}', 1, 1, true, true, false, 'kj4X1EWYu7Ab0AweWyLYrN37wkuPrQSTLV7uwRqzZq0', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb784241eeb0545ce7e', 'retry', 'retry', NULL, '{"name":"retry","steps":[{"id":"retry","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/retry","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}', 1, 1, true, true, false, 'ML78idRUqPT6vUz-jxEzogcZSbjZ2ayggCE69w8p0mo', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb7e52370a544bbac35', 'join', 'join', NULL, '{"name":"join","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["early","work"]},{"id":"early","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/early","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["joined"]},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["joined"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"joined","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/joined","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', 1, 1, true, true, false, 'bfg2lVG3_ss-pYYLPy2tmnikPS2kNl16f7365c-3qDE', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb8738d42ebd50a9a48', 'child', 'child', NULL, '{"name":"child","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}],"outputs":{"done":true}}', 1, 1, true, true, false, '88U66oH1Z41qben05Ihh-FATu63PDNwmYobWXLjYj40', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb8be81c319557d59cb', 'parent', 'parent', NULL, '{"name":"parent","steps":[{"id":"sub","type":"SUB_WORKFLOW","config":{"template":"child"},"nextSteps":[]}]}', 1, 1, true, true, false, 'JTdUans04o3p1o468B-hcJ-xhNa6JqJJKUXGxBr_TKY', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb9174de6226ffbcad1', 'items', 'items', NULL, '{"name":"items","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2,3],"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}', 1, 1, true, true, false, 'RVDWfACnj9DmFNXlZKTCC5qKkNbM3KDTUSaeM1znbuM', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb98cce779c6d5a0a6f', 'event', 'event', NULL, '{"name":"event","steps":[{"id":"hear","type":"WAIT_FOR_EVENT","config":{"event":"go","correlationKey":"key"},"nextSteps":[]}]}', 1, 1, true, true, false, 'r4U0ckL_S544-Fv0vg7zJ2uF8zGy11i9m8BTEhR7k1Q', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cba1f85810708b4c795', 'paused', 'paused', NULL, '{"name":"paused","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}', 1, 1, true, true, false, 'qLt4ibM16ATMRh9cQwl8nz7bUHIuyUr7qsCJC6BXvj4', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cba99fa9292abd70bee', 'failed', 'failed', NULL, '{"name":"failed","steps":[{"id":"failed","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/failed","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', 1, 1, true, true, false, 'Akq-VxmnbcY2397nAkVFj3uZoSnJ6fzJ44jDtLfY67k', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cbb0626553fc25070b6', 'cancelling', 'cancelling', NULL, '{"name":"cancelling","steps":[{"id":"do","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/do","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["work"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo","headers":{"X-Token":"{{ secrets.TOKEN }}"}}}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}', 1, 1, true, true, false, 'w6PoqN2YhOmAKW3DYxfdlks7aFGvvaRcG1I7TU7pma0', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cbcfd80c9f532d281b2', 'queued', 'queued', NULL, '{"name":"queued","steps":[{"id":"queued","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/queued","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', 1, 1, true, true, false, 'XDfA3uA_Tj8PW0g8Mc0ANg-U2OvR2g_xkcE-nZ4Ncy4', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269');
INSERT INTO public.tenants (id, name, active, is_first, epoch, created_at) VALUES
	('6648d5cabf01737b10e858269', 'default', true, true, 42, '2030-01-07 09:00:00+00');
INSERT INTO public.tortoise_migrations (id, app, name, applied_at) VALUES
	(1, 'waypost', '0001_tables', '2027-01-08 11:36:08.080504+00'),
	(2, 'waypost', '0002_queue_and_partial_indexes', '2027-01-08 11:36:08.162405+00'),
	(3, 'waypost', '0003_procrastinate_3_12', '2027-01-08 11:36:08.187242+00');
INSERT INTO public.users (id, email, name, manager_id, timezone, active, password_hash, delegate_id, delegation_starts_at, delegation_ends_at, created_at, tenant_id) VALUES
	('6648d5cac0f04966883c4456a', 'admin@localhost', 'Administrator', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb0320b2a1698ac0f4b', 'max@example.com', 'Max', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb183c3af62e2ba4845', 'ana@example.com', 'Ana', '6648d5cb0320b2a1698ac0f4b', 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb25eaa098ec22bf6dd', 'lee@example.com', 'Lee', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb2dd467ab0d861675d', 'fay@example.com', 'Fay', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269'),
	('6648d5cb37837e55b3ad3835d', 'fin@example.com', 'Fin', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '6648d5cabf01737b10e858269');
SELECT pg_catalog.setval('public.procrastinate_events_id_seq', 1, false);
SELECT pg_catalog.setval('public.procrastinate_jobs_id_seq', 19, true);
SELECT pg_catalog.setval('public.procrastinate_periodic_defers_id_seq', 4, true);
SELECT pg_catalog.setval('public.procrastinate_workers_id_seq', 2, true);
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
