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
CREATE TYPE public.procrastinate_job_to_defer_v1 AS (
	queue_name character varying,
	task_name character varying,
	priority integer,
	lock text,
	queueing_lock text,
	args jsonb,
	scheduled_at timestamp with time zone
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
CREATE FUNCTION public.procrastinate_defer_jobs_v1(jobs public.procrastinate_job_to_defer_v1[]) RETURNS bigint[]
    LANGUAGE plpgsql
    AS $$
DECLARE
    job_ids bigint[];
BEGIN
    WITH inserted_jobs AS (
        INSERT INTO procrastinate_jobs (queue_name, task_name, priority, lock, queueing_lock, args, scheduled_at)
        SELECT (job).queue_name,
               (job).task_name,
               (job).priority,
               (job).lock,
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
CREATE FUNCTION public.procrastinate_defer_periodic_job_v2(_queue_name character varying, _lock character varying, _queueing_lock character varying, _task_name character varying, _priority integer, _periodic_id character varying, _defer_timestamp bigint, _args jsonb) RETURNS bigint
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
                SELECT unnest(procrastinate_defer_jobs_v1(
                    ARRAY[
                        ROW(
                            _queue_name,
                            _task_name,
                            _priority,
                            _lock,
                            _queueing_lock,
                            _args,
                            NULL::timestamptz
                        )
                    ]::procrastinate_job_to_defer_v1[]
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
                -- reject the job if its lock has earlier or higher priority jobs
                NOT EXISTS (
                    SELECT 1
                        FROM procrastinate_jobs AS other_jobs
                        WHERE
                            jobs.lock IS NOT NULL
                            AND other_jobs.lock = jobs.lock
                            AND (
                                -- job with same lock is already running
                                other_jobs.status = 'doing'
                                OR
                                -- job with same lock is waiting and has higher priority (or same priority but was queued first)
                                (
                                    other_jobs.status = 'todo'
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
        UPDATE procrastinate_jobs
        SET status = 'todo'::procrastinate_job_status,
            attempts = attempts + 1,
            scheduled_at = retry_at,
            priority = COALESCE(new_priority, priority),
            queue_name = COALESCE(new_queue_name, queue_name),
            lock = COALESCE(new_lock, lock)
        WHERE id = job_id AND status IN ('doing', 'failed')
        RETURNING id INTO _job_id;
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
	('6645907570a1d9bb73e8a156c.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907547d7f970bb0414ca8","details":null}'),
	('6645907570a1d9bb73e8a156c.0000002', '{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"work","actor_id":null,"details":{"userIds":["6645907551b09e8d129854465"],"count":1}}'),
	('664590757b8f8e8c7d27c3389.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907547d7f970bb0414ca8","details":null}'),
	('664590757b8f8e8c7d27c3389.0000002', '{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"ask","actor_id":null,"details":{"userIds":["6645907551b09e8d129854465"],"count":1}}'),
	('6645907580f0d675edafaa8be.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907547d7f970bb0414ca8","details":null}'),
	('6645907580f0d675edafaa8be.0000002', '{"sequence":2,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"sign","actor_id":null,"details":{"userIds":["664590755889a9f3ae480ae9b","664590755d3f3c985e0548dd1"],"count":2}}'),
	('664590758626e4eba53585f93.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907547d7f970bb0414ca8","details":null}'),
	('664590758626e4eba53585f93.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}'),
	('664590758c6bc9556708c3ed3.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907547d7f970bb0414ca8","details":null}'),
	('664590758c6bc9556708c3ed3.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"retry","actor_id":null,"details":null}'),
	('664590758c6bc9556708c3ed3.0000003', '{"sequence":3,"action":"STEP_ATTEMPT_FAILED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"retry","actor_id":null,"details":{"attempt":1,"code":"HTTP_ERROR","retryAt":"2030-01-07T10:00:54.149264+00:00"}}'),
	('6645907595857ba31cfb3bba2.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907547d7f970bb0414ca8","details":null}'),
	('6645907595857ba31cfb3bba2.0000002', '{"sequence":2,"action":"STEP_COMPLETED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"fork","actor_id":null,"details":null}'),
	('6645907595857ba31cfb3bba2.0000003', '{"sequence":3,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"early","actor_id":null,"details":null}'),
	('6645907595857ba31cfb3bba2.0000004', '{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":3,"step_id":"work","actor_id":null,"details":{"userIds":["6645907551b09e8d129854465"],"count":1}}'),
	('6645907595857ba31cfb3bba2.0000005', '{"sequence":5,"action":"STEP_COMPLETED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"early","actor_id":null,"details":null}'),
	('66459075a0d5fc3213f2e4537.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907547d7f970bb0414ca8","details":null}'),
	('66459075a0d5fc3213f2e4537.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"sub","actor_id":null,"details":null}'),
	('66459075a23e14bbd13236412.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":null,"details":null}'),
	('66459075a23e14bbd13236412.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}'),
	('66459075a828fd509800584db.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907547d7f970bb0414ca8","details":null}'),
	('66459075a828fd509800584db.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"each","actor_id":null,"details":null}'),
	('66459075b102f1c720baedaec.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907547d7f970bb0414ca8","details":null}'),
	('66459075b102f1c720baedaec.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"hear","actor_id":null,"details":null}'),
	('66459075b7dbda1593a91c48b.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907547d7f970bb0414ca8","details":null}'),
	('66459075b7dbda1593a91c48b.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"wait","actor_id":null,"details":null}'),
	('66459075be0aee7175de065e8.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907547d7f970bb0414ca8","details":null}'),
	('66459075be0aee7175de065e8.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"failed","actor_id":null,"details":null}'),
	('66459075be0aee7175de065e8.0000003', '{"sequence":3,"action":"STEP_FAILED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"failed","actor_id":null,"details":{"code":"HTTP_ERROR"}}'),
	('66459075be0aee7175de065e8.0000004', '{"sequence":4,"action":"WORKFLOW_FAILED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":null,"details":{"code":"HTTP_ERROR","message":"The server answered with status 400.","stepId":"failed"}}'),
	('66459075c62a4f7fc90cbb99a.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907547d7f970bb0414ca8","details":null}'),
	('66459075c62a4f7fc90cbb99a.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"do","actor_id":null,"details":null}'),
	('66459075c62a4f7fc90cbb99a.0000003', '{"sequence":3,"action":"STEP_COMPLETED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"do","actor_id":null,"details":null}'),
	('66459075c62a4f7fc90cbb99a.0000004', '{"sequence":4,"action":"STEP_ASSIGNED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"work","actor_id":null,"details":{"userIds":["6645907551b09e8d129854465"],"count":1}}'),
	('6645907580f0d675edafaa8be.0000003', '{"sequence":3,"action":"STEP_VOTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"sign","actor_id":"664590755889a9f3ae480ae9b","details":{"outcome":"APPROVED"}}'),
	('66459075b7dbda1593a91c48b.0000003', '{"sequence":3,"action":"WORKFLOW_PAUSED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907510b3327aa099870c5","details":null}'),
	('66459075e6f7daeca0b09ae8b.0000001', '{"sequence":1,"action":"WORKFLOW_STARTED","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907547d7f970bb0414ca8","details":null}'),
	('66459075e6f7daeca0b09ae8b.0000002', '{"sequence":2,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":1,"step_id":"queued","actor_id":null,"details":null}'),
	('66459075c62a4f7fc90cbb99a.0000005', '{"sequence":5,"action":"STEP_CANCELLED","at":"2030-01-07T09:00:00Z","execution":2,"step_id":"work","actor_id":null,"details":{"reason":"The instance was cancelled."}}'),
	('66459075c62a4f7fc90cbb99a.0000006', '{"sequence":6,"action":"WORKFLOW_CANCELLING","at":"2030-01-07T09:00:00Z","execution":null,"step_id":null,"actor_id":"6645907510b3327aa099870c5","details":{"reason":null}}'),
	('66459075c62a4f7fc90cbb99a.0000007', '{"sequence":7,"action":"STEP_STARTED","at":"2030-01-07T09:00:00Z","execution":3,"step_id":"do","actor_id":null,"details":{"compensates":1}}');
INSERT INTO public.assignments (id, assignee_id, tenant_id, template_id, instance_id, execution_id, step_type, standing, deadline_at, inbox_order) VALUES
	('6645907570a1d9bb73e8a156c.0000001.6645907551b09e8d129854465', '6645907551b09e8d129854465', '664590750ff4eef1d43a24e07', '6645907569da1615de6966ff3', '6645907570a1d9bb73e8a156c', '6645907570a1d9bb73e8a156c.0000001', 'MANUAL_TASK', 'AWAITED', '2030-01-09 09:00:00+00', '30203001090900006645907570a1d9bb73e8a156c.0000001'),
	('664590757b8f8e8c7d27c3389.0000001.6645907551b09e8d129854465', '6645907551b09e8d129854465', '664590750ff4eef1d43a24e07', '66459075775ab64aed0bbe433', '664590757b8f8e8c7d27c3389', '664590757b8f8e8c7d27c3389.0000001', 'DATA_COLLECTION', 'AWAITED', NULL, '3120300107090000664590757b8f8e8c7d27c3389.0000001'),
	('6645907580f0d675edafaa8be.0000001.664590755d3f3c985e0548dd1', '664590755d3f3c985e0548dd1', '664590750ff4eef1d43a24e07', '664590757cf6edceb8aeecc95', '6645907580f0d675edafaa8be', '6645907580f0d675edafaa8be.0000001', 'APPROVAL', 'AWAITED', NULL, '31203001070900006645907580f0d675edafaa8be.0000001'),
	('6645907580f0d675edafaa8be.0000001.6645907561f698c532d13a249', '6645907561f698c532d13a249', '664590750ff4eef1d43a24e07', '664590757cf6edceb8aeecc95', '6645907580f0d675edafaa8be', '6645907580f0d675edafaa8be.0000001', 'APPROVAL', 'WATCHED', NULL, '31203001070900006645907580f0d675edafaa8be.0000001'),
	('6645907595857ba31cfb3bba2.0000003.6645907551b09e8d129854465', '6645907551b09e8d129854465', '664590750ff4eef1d43a24e07', '6645907590329bb9a017f0e69', '6645907595857ba31cfb3bba2', '6645907595857ba31cfb3bba2.0000003', 'MANUAL_TASK', 'AWAITED', NULL, '31203001070900006645907595857ba31cfb3bba2.0000003'),
	('6645907580f0d675edafaa8be.0000001.664590755889a9f3ae480ae9b', '664590755889a9f3ae480ae9b', '664590750ff4eef1d43a24e07', '664590757cf6edceb8aeecc95', '6645907580f0d675edafaa8be', '6645907580f0d675edafaa8be.0000001', 'APPROVAL', 'PAST', NULL, '31203001070900006645907580f0d675edafaa8be.0000001'),
	('66459075c62a4f7fc90cbb99a.0000002.6645907551b09e8d129854465', '6645907551b09e8d129854465', '664590750ff4eef1d43a24e07', '66459075c0beba6deda54e728', '66459075c62a4f7fc90cbb99a', '66459075c62a4f7fc90cbb99a.0000002', 'MANUAL_TASK', 'PAST', NULL, '312030010709000066459075c62a4f7fc90cbb99a.0000002');
INSERT INTO public.attempts (id, record) VALUES
	('664590758c6bc9556708c3ed3.0000001.0000002.0000001', '{"execution":1,"item":null,"number":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"}}'),
	('66459075a828fd509800584db.0000001-1.0000003.0000001', '{"execution":1,"item":1,"number":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"}}'),
	('66459075be0aee7175de065e8.0000001.0000002.0000001', '{"execution":1,"item":null,"number":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"}}');
INSERT INTO public.audit_entries (id, tenant_id, at, actor_id, action, subject_type, subject_id, details) VALUES
	('66459075113890781e32da30c', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', NULL, 'USER_CREATED', 'USER', '6645907510b3327aa099870c5', '{"email":"admin@localhost","name":"Administrator","roles":["admin"]}'),
	('66459075163a9a1f9881a20b9', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', NULL, 'TOKEN_CREATED', 'CREDENTIAL', 'WAYPOST_ADMIN_TOKEN', NULL),
	('664590753bd69469a522f9287', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'USER_CREATED', 'USER', '66459075398cae04cba889a69', '{"email":"max@example.com","name":"Max","roles":["member"]}'),
	('6645907544b73605bc4debf4f', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TOKEN_CREATED', 'CREDENTIAL', '664590754477b9c34aa22f875', '{"name":"test","user":"max@example.com"}'),
	('6645907548ce315bd5060931d', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'USER_CREATED', 'USER', '6645907547d7f970bb0414ca8', '{"email":"ana@example.com","name":"Ana","managerId":"66459075398cae04cba889a69","roles":["member"]}'),
	('664590754ce6eaa34fad8594b', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TOKEN_CREATED', 'CREDENTIAL', '664590754cb1aa86e76f705ff', '{"name":"test","user":"ana@example.com"}'),
	('664590755295fff0ea6f71d80', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'USER_CREATED', 'USER', '6645907551b09e8d129854465', '{"email":"lee@example.com","name":"Lee","roles":["member"]}'),
	('66459075575f1a3f07cee69bf', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TOKEN_CREATED', 'CREDENTIAL', '664590755744f032ca77075e8', '{"name":"test","user":"lee@example.com"}'),
	('66459075592530b7f1a504e60', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'USER_CREATED', 'USER', '664590755889a9f3ae480ae9b', '{"email":"fay@example.com","name":"Fay","roles":["member"]}'),
	('664590755c20117c7647b6f2e', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TOKEN_CREATED', 'CREDENTIAL', '664590755c06ffa8e2f5899fb', '{"name":"test","user":"fay@example.com"}'),
	('664590755de04399cf3e72dc7', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'USER_CREATED', 'USER', '664590755d3f3c985e0548dd1', '{"email":"fin@example.com","name":"Fin","roles":["member"]}'),
	('664590756029bf7eaee86d412', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TOKEN_CREATED', 'CREDENTIAL', '6645907560102819735c38fba', '{"name":"test","user":"fin@example.com"}'),
	('664590756306021bfdd2f28e9', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'GROUP_CREATED', 'GROUP', '6645907561f698c532d13a249', '{"name":"finance","added":["6645907547d7f970bb0414ca8","664590755889a9f3ae480ae9b","664590755d3f3c985e0548dd1"]}'),
	('664590756623b311ee0364340', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'SECRET_SET', 'SECRET', '664590756586b8dba8aa2662e', '{"name":"OUTSIDE"}'),
	('66459075679a6da30c85e31e9', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'SECRET_SET', 'SECRET', '66459075677c2cea997d168e8', '{"name":"TOKEN"}'),
	('664590756a2ed8648c59290f8', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '6645907569da1615de6966ff3', '{"name":"task"}'),
	('664590756cecb03774cd914a9', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6645907569da1615de6966ff3', '{"name":"task","version":1}'),
	('6645907570a1d9bb73e8a156c.0000001', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907547d7f970bb0414ca8', 'WORKFLOW_STARTED', 'INSTANCE', '6645907570a1d9bb73e8a156c', NULL),
	('664590757777c3628ce293d03', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '66459075775ab64aed0bbe433', '{"name":"form"}'),
	('66459075793e71089ce1ec0e7', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '66459075775ab64aed0bbe433', '{"name":"form","version":1}'),
	('664590757b8f8e8c7d27c3389.0000001', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907547d7f970bb0414ca8', 'WORKFLOW_STARTED', 'INSTANCE', '664590757b8f8e8c7d27c3389', NULL),
	('664590757d1334077f1b08d78', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '664590757cf6edceb8aeecc95', '{"name":"approval"}'),
	('664590757ebf5abc72fbf0752', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664590757cf6edceb8aeecc95', '{"name":"approval","version":1}'),
	('6645907580f0d675edafaa8be.0000001', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907547d7f970bb0414ca8', 'WORKFLOW_STARTED', 'INSTANCE', '6645907580f0d675edafaa8be', NULL),
	('66459075825f36d53d89a4f7b', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '664590758245c93cc0163ea73', '{"name":"timer"}'),
	('6645907583fdff9e86036e5c5', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664590758245c93cc0163ea73', '{"name":"timer","version":1}'),
	('664590758626e4eba53585f93.0000001', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907547d7f970bb0414ca8', 'WORKFLOW_STARTED', 'INSTANCE', '664590758626e4eba53585f93', NULL),
	('66459075883712e43bc377462', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '66459075881c6af653eb300d4', '{"name":"retry"}'),
	('6645907589fef4a4b2cbc8f68', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '66459075881c6af653eb300d4', '{"name":"retry","version":1}'),
	('664590758c6bc9556708c3ed3.0000001', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907547d7f970bb0414ca8', 'WORKFLOW_STARTED', 'INSTANCE', '664590758c6bc9556708c3ed3', NULL),
	('664590759073109938b9477b0', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '6645907590329bb9a017f0e69', '{"name":"join"}'),
	('664590759301a8dbf7b55d163', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6645907590329bb9a017f0e69', '{"name":"join","version":1}'),
	('6645907595857ba31cfb3bba2.0000001', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907547d7f970bb0414ca8', 'WORKFLOW_STARTED', 'INSTANCE', '6645907595857ba31cfb3bba2', NULL),
	('664590759932331bfd4c9a132', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '6645907598f580d53b74e775c', '{"name":"child"}'),
	('664590759b5ca8786f040f238', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '6645907598f580d53b74e775c', '{"name":"child","version":1}'),
	('664590759ca0235ed0eaef54f', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '664590759c88c9ec14989abc0', '{"name":"parent"}'),
	('664590759e3fb12f31c636332', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '664590759c88c9ec14989abc0', '{"name":"parent","version":1}'),
	('66459075a0d5fc3213f2e4537.0000001', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907547d7f970bb0414ca8', 'WORKFLOW_STARTED', 'INSTANCE', '66459075a0d5fc3213f2e4537', NULL),
	('66459075a3e966f289eae2c2c', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '66459075a3ce2d845eb44d601', '{"name":"items"}'),
	('66459075a5bb9f393b794a769', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '66459075a3ce2d845eb44d601', '{"name":"items","version":1}'),
	('66459075a828fd509800584db.0000001', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907547d7f970bb0414ca8', 'WORKFLOW_STARTED', 'INSTANCE', '66459075a828fd509800584db', NULL),
	('66459075b102f1c720baedaec.0000001', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907547d7f970bb0414ca8', 'WORKFLOW_STARTED', 'INSTANCE', '66459075b102f1c720baedaec', NULL),
	('66459075b7dbda1593a91c48b.0000001', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907547d7f970bb0414ca8', 'WORKFLOW_STARTED', 'INSTANCE', '66459075b7dbda1593a91c48b', NULL),
	('66459075be0aee7175de065e8.0000001', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907547d7f970bb0414ca8', 'WORKFLOW_STARTED', 'INSTANCE', '66459075be0aee7175de065e8', NULL),
	('66459075c62a4f7fc90cbb99a.0000001', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907547d7f970bb0414ca8', 'WORKFLOW_STARTED', 'INSTANCE', '66459075c62a4f7fc90cbb99a', NULL),
	('6645907580f0d675edafaa8be.0000003', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '664590755889a9f3ae480ae9b', 'STEP_VOTED', 'INSTANCE', '6645907580f0d675edafaa8be', '{"stepId":"sign","outcome":"APPROVED"}'),
	('66459075b7dbda1593a91c48b.0000003', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'WORKFLOW_PAUSED', 'INSTANCE', '66459075b7dbda1593a91c48b', NULL),
	('66459075ab4fecbb05bb863c2', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '66459075ab051f3c62478827c', '{"name":"event"}'),
	('66459075c0ecb143800302470', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '66459075c0beba6deda54e728', '{"name":"cancelling"}'),
	('66459075c3948a3de743f873c', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '66459075c0beba6deda54e728', '{"name":"cancelling","version":1}'),
	('66459075ae98d3be193c99dde', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '66459075ab051f3c62478827c', '{"name":"event","version":1}'),
	('66459075b3c91ef08452a7677', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '66459075b3adc674bb443d399', '{"name":"paused"}'),
	('66459075b585401ee5da5dfc4', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '66459075b3adc674bb443d399', '{"name":"paused","version":1}'),
	('66459075b959c6035e7651dd0', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '66459075b93f593c200714d54', '{"name":"failed"}'),
	('66459075bb2482cbed813e151', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '66459075b93f593c200714d54', '{"name":"failed","version":1}'),
	('66459075df75826645fa129cb', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_CREATED', 'TEMPLATE', '66459075df3e484d8f87d7b9c', '{"name":"queued"}'),
	('66459075e3e69aec3433b4bf3', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'TEMPLATE_PUBLISHED', 'TEMPLATE', '66459075df3e484d8f87d7b9c', '{"name":"queued","version":1}'),
	('66459075e6f7daeca0b09ae8b.0000001', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907547d7f970bb0414ca8', 'WORKFLOW_STARTED', 'INSTANCE', '66459075e6f7daeca0b09ae8b', NULL),
	('66459075c62a4f7fc90cbb99a.0000006', '664590750ff4eef1d43a24e07', '2030-01-07 09:00:00+00', '6645907510b3327aa099870c5', 'WORKFLOW_CANCELLING', 'INSTANCE', '66459075c62a4f7fc90cbb99a', '{"reason":null}');
INSERT INTO public.credentials (id, kind, name, digest, user_id, role_id, parent_id, created_at, expires_at, revoked_at, last_used_at, tenant_id) VALUES
	('WAYPOST_ADMIN_TOKEN', 'TOKEN', 'WAYPOST_ADMIN_TOKEN', '9cb5cddee4ca0ffb90e097b8be28465c5a43f8bafb28fc484b1f64b2aa60f909', '6645907510b3327aa099870c5', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('664590754477b9c34aa22f875', 'TOKEN', 'test', '6772ff2aedd4ca62cbe61eecc63c6230987afd93f13d4398d58c6d62fcb92344', '66459075398cae04cba889a69', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, NULL, '664590750ff4eef1d43a24e07'),
	('664590755744f032ca77075e8', 'TOKEN', 'test', '637f3cee6ed648edd1e1e3593685f06e1a0f9f9de53c3cfa0713aa478227d031', '6645907551b09e8d129854465', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, NULL, '664590750ff4eef1d43a24e07'),
	('6645907560102819735c38fba', 'TOKEN', 'test', '54ca89d21cd03780b33776a51275444f529940a50e5705fee16fb82cd84c8682', '664590755d3f3c985e0548dd1', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, NULL, '664590750ff4eef1d43a24e07'),
	('664590754cb1aa86e76f705ff', 'TOKEN', 'test', 'c58e01e33b0da5ed2348f0f79a53a30d6b0b81545e7a6a719e15bc732ae46f59', '6645907547d7f970bb0414ca8', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('664590755c06ffa8e2f5899fb', 'TOKEN', 'test', '72a2b375376cb1d3d795af3bdc6fdb27cd6fdbb5ddf8767c48bb1b5f4edef19c', '664590755889a9f3ae480ae9b', NULL, NULL, '2030-01-07 09:00:00+00', NULL, NULL, '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07');
INSERT INTO public.event_waits (id, address, created_at) VALUES
	('66459075b102f1c720baedaec.0000001', '99afd4ed714e2eb8e48a887030b272d8fcbfc39b091a74da1787bc1354386bc0', '2030-01-07 09:00:00+00');
INSERT INTO public.group_members (id, group_id, user_id) VALUES
	('6645907562c7c2ec5e555b920', '6645907561f698c532d13a249', '664590755889a9f3ae480ae9b'),
	('6645907562c96a2eda8e638d2', '6645907561f698c532d13a249', '6645907547d7f970bb0414ca8'),
	('6645907562ca1323ecdacf5e3', '6645907561f698c532d13a249', '664590755d3f3c985e0548dd1');
INSERT INTO public.groups (id, name, folded_name, tenant_id) VALUES
	('6645907561f698c532d13a249', 'finance', 'finance', '664590750ff4eef1d43a24e07');
INSERT INTO public.installation_facts (id, value) VALUES
	('procrastinate', '3.10.0'),
	('secret_key', '2acdf008194c1db1e9eefa42c11092d6784b33d4ee92309b2d82668f2440ad2d'),
	('swept_at', '2030-01-07T09:00:00+00:00');
INSERT INTO public.instance_triggers (id, record) VALUES
	('6645907570a1d9bb73e8a156c', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664590757b8f8e8c7d27c3389', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6645907580f0d675edafaa8be', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664590758626e4eba53585f93', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('664590758c6bc9556708c3ed3', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('6645907595857ba31cfb3bba2', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('66459075a0d5fc3213f2e4537', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('66459075a23e14bbd13236412', '{"parent_call":{"execution":1,"item":null,"input_digest":"e25cc943607a79f45a236688fccedcde422605a81063620af8ab2befd3b42f80"},"depth":1}'),
	('66459075a828fd509800584db', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('66459075b102f1c720baedaec', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('66459075b7dbda1593a91c48b', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('66459075be0aee7175de065e8', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('66459075c62a4f7fc90cbb99a', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}'),
	('66459075e6f7daeca0b09ae8b', '{"trigger":{"big":1180591620717411303424,"text":"Zoë''s"}}');
INSERT INTO public.instances (id, tenant_id, template_id, trigger_type, initiator_id, started_by, caused_by, correlation_id, business_key, idempotency_key, parent_id, search_text, created_at, revision, version, status, priority, updated_at, finished_at, due_at, record) VALUES
	('6645907570a1d9bb73e8a156c', '664590750ff4eef1d43a24e07', '6645907569da1615de6966ff3', 'MANUAL', '6645907547d7f970bb0414ca8', '6645907547d7f970bb0414ca8', NULL, 'task', NULL, NULL, NULL, 'task task 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, '2030-01-09 09:00:00+00', '{"position":{"flow":{"open":{"1":"work"}},"steps":{"1":{"step_id":"work","deadline":{"due_at":"2030-01-09T09:00:00Z"},"pools":[{"type":"user","names":["lee@example.com"]}]}},"involved_people":true},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-09T09:00:00Z"}'),
	('664590757b8f8e8c7d27c3389', '664590750ff4eef1d43a24e07', '66459075775ab64aed0bbe433', 'MANUAL', '6645907547d7f970bb0414ca8', '6645907547d7f970bb0414ca8', NULL, 'form', NULL, NULL, NULL, 'form form 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"ask"}},"steps":{"1":{"step_id":"ask","pools":[{"type":"user","names":["lee@example.com"]}]}},"involved_people":true},"sequence":2,"executions_made":1,"data_bytes":46}'),
	('664590758626e4eba53585f93', '664590750ff4eef1d43a24e07', '664590758245c93cc0163ea73', 'MANUAL', '6645907547d7f970bb0414ca8', '6645907547d7f970bb0414ca8', NULL, 'timer', NULL, NULL, NULL, 'timer timer 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, '2030-01-07 10:00:00+00', '{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:00:00Z"}}},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-07T10:00:00Z"}'),
	('664590758c6bc9556708c3ed3', '664590750ff4eef1d43a24e07', '66459075881c6af653eb300d4', 'MANUAL', '6645907547d7f970bb0414ca8', '6645907547d7f970bb0414ca8', NULL, 'retry', NULL, NULL, NULL, 'retry retry 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, '2030-01-07 10:00:54.149264+00', '{"position":{"flow":{"open":{"1":"retry"}},"steps":{"1":{"step_id":"retry","calls":{"-1":{"token":3,"queue":"default","retry_at":"2030-01-07T10:00:54.149264Z","failures":1}}}},"serial":3},"sequence":3,"executions_made":1,"data_bytes":46,"due_at":"2030-01-07T10:00:54.149264Z"}'),
	('6645907595857ba31cfb3bba2', '664590750ff4eef1d43a24e07', '6645907590329bb9a017f0e69', 'MANUAL', '6645907547d7f970bb0414ca8', '6645907547d7f970bb0414ca8', NULL, 'join', NULL, NULL, NULL, 'join join 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"3":"work"},"parked":{"joined":{"early":{}}}},"steps":{"3":{"step_id":"work","pools":[{"type":"user","names":["lee@example.com"]}]}},"serial":2,"involved_people":true},"sequence":5,"executions_made":3,"data_bytes":133}'),
	('66459075a0d5fc3213f2e4537', '664590750ff4eef1d43a24e07', '664590759c88c9ec14989abc0', 'MANUAL', '6645907547d7f970bb0414ca8', '6645907547d7f970bb0414ca8', NULL, 'parent', NULL, NULL, NULL, 'parent parent 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"sub"}},"steps":{"1":{"step_id":"sub","calls":{"-1":{"token":1,"queue":"default","child_id":"66459075a23e14bbd13236412"}}}},"serial":2},"sequence":2,"executions_made":1,"data_bytes":46}'),
	('66459075a23e14bbd13236412', '664590750ff4eef1d43a24e07', '6645907598f580d53b74e775c', 'SUB_WORKFLOW', '6645907547d7f970bb0414ca8', '66459075a0d5fc3213f2e4537', NULL, 'parent', NULL, NULL, '66459075a0d5fc3213f2e4537', 'child parent', '2030-01-07 09:00:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, '2030-01-07 10:00:00+00', '{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:00:00Z"}}},"sequence":2,"executions_made":1,"data_bytes":2,"due_at":"2030-01-07T10:00:00Z"}'),
	('6645907580f0d675edafaa8be', '664590750ff4eef1d43a24e07', '664590757cf6edceb8aeecc95', 'MANUAL', '6645907547d7f970bb0414ca8', '6645907547d7f970bb0414ca8', NULL, 'approval', NULL, NULL, NULL, 'approval approval 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 2, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"sign"}},"steps":{"1":{"step_id":"sign","pools":[{"type":"group","names":["finance"]}]}},"involved_people":true},"sequence":3,"executions_made":1,"data_bytes":46}'),
	('66459075a828fd509800584db', '664590750ff4eef1d43a24e07', '66459075a3ce2d845eb44d601', 'MANUAL', '6645907547d7f970bb0414ca8', '6645907547d7f970bb0414ca8', NULL, 'items', NULL, NULL, NULL, 'items items 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 3, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, '2030-01-07 10:01:51.965698+00', '{"position":{"flow":{"open":{"1":"each"}},"steps":{"1":{"step_id":"each","calls":{"1":{"token":4,"queue":"default","retry_at":"2030-01-07T10:01:51.965698Z","failures":1}},"items":{"total":3,"cursor":2,"succeeded":1,"output_bytes":26}}},"serial":4},"sequence":2,"executions_made":1,"data_bytes":46,"due_at":"2030-01-07T10:01:51.965698Z"}'),
	('66459075b102f1c720baedaec', '664590750ff4eef1d43a24e07', '66459075ab051f3c62478827c', 'MANUAL', '6645907547d7f970bb0414ca8', '6645907547d7f970bb0414ca8', NULL, 'event', NULL, NULL, NULL, 'event event 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"hear"}},"steps":{"1":{"step_id":"hear"}}},"sequence":2,"executions_made":1,"data_bytes":46}'),
	('66459075b7dbda1593a91c48b', '664590750ff4eef1d43a24e07', '66459075b3adc674bb443d399', 'MANUAL', '6645907547d7f970bb0414ca8', '6645907547d7f970bb0414ca8', NULL, 'paused', NULL, NULL, NULL, 'paused paused 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 2, 1, 'PAUSED', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"wait"}},"steps":{"1":{"step_id":"wait","wake_at":"2030-01-07T10:00:00Z"}}},"sequence":3,"executions_made":1,"data_bytes":46}'),
	('66459075be0aee7175de065e8', '664590750ff4eef1d43a24e07', '66459075b93f593c200714d54', 'MANUAL', '6645907547d7f970bb0414ca8', '6645907547d7f970bb0414ca8', NULL, 'failed', NULL, NULL, NULL, 'failed failed 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 2, 1, 'FAILED', 1, '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', NULL, '{"position":{"flow":{"open":{"1":"failed"}},"steps":{"1":{"step_id":"failed","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"}}},"serial":2},"sequence":4,"executions_made":1,"data_bytes":46,"error_code":"HTTP_ERROR","error_message":"The server answered with status 400.","error_step_id":"failed"}'),
	('66459075e6f7daeca0b09ae8b', '664590750ff4eef1d43a24e07', '66459075df3e484d8f87d7b9c', 'MANUAL', '6645907547d7f970bb0414ca8', '6645907547d7f970bb0414ca8', NULL, 'queued', NULL, NULL, NULL, 'queued queued 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 1, 1, 'RUNNING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{"open":{"1":"queued"}},"steps":{"1":{"step_id":"queued","calls":{"-1":{"token":1,"queue":"default","job":"j2"}}}},"serial":2},"sequence":2,"executions_made":1,"data_bytes":46}'),
	('66459075c62a4f7fc90cbb99a', '664590750ff4eef1d43a24e07', '66459075c0beba6deda54e728', 'MANUAL', '6645907547d7f970bb0414ca8', '6645907547d7f970bb0414ca8', NULL, 'cancelling', NULL, NULL, NULL, 'cancelling cancelling 1180591620717411303424 zoë''s', '2030-01-07 09:00:00+00', 3, 1, 'CANCELLING', 1, '2030-01-07 09:00:00+00', NULL, NULL, '{"position":{"flow":{},"steps":{"3":{"step_id":"do","calls":{"-1":{"token":3,"queue":"default","job":"j4"}},"undo":true}},"serial":4,"involved_people":true,"ending":{}},"sequence":7,"executions_made":3,"data_bytes":102}');
INSERT INTO public.items (id, status, record) VALUES
	('66459075a828fd509800584db.0000001.0000002', 'PENDING', '{"execution":1,"index":2,"status":"PENDING","value":3}'),
	('66459075a828fd509800584db.0000001.0000000', 'COMPLETED', '{"execution":1,"index":0,"status":"COMPLETED","value":1,"input":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"status":200,"body":null},"attempt":1,"started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z"}'),
	('66459075a828fd509800584db.0000001.0000001', 'IN_PROGRESS', '{"execution":1,"index":1,"status":"IN_PROGRESS","value":2,"input":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"},"attempt":1,"started_at":"2030-01-07T09:00:00Z"}');
INSERT INTO public.notifications (id, tenant_id, user_id, instance_id, ticket_id, execution_id, kind, record, created_at, read_at) VALUES
	('6645907570a1d9bb73e8a156c.0000001.0000000.0000000', '664590750ff4eef1d43a24e07', '6645907551b09e8d129854465', '6645907570a1d9bb73e8a156c', NULL, '6645907570a1d9bb73e8a156c.0000001', 'TASK', '{"subject":"work in task","message":"work in task is waiting for you."}', '2030-01-07 09:00:00+00', NULL),
	('664590757b8f8e8c7d27c3389.0000001.0000000.0000000', '664590750ff4eef1d43a24e07', '6645907551b09e8d129854465', '664590757b8f8e8c7d27c3389', NULL, '664590757b8f8e8c7d27c3389.0000001', 'TASK', '{"subject":"ask in form","message":"ask in form is waiting for you."}', '2030-01-07 09:00:00+00', NULL),
	('6645907580f0d675edafaa8be.0000001.0000000.0000000', '664590750ff4eef1d43a24e07', '664590755889a9f3ae480ae9b', '6645907580f0d675edafaa8be', NULL, '6645907580f0d675edafaa8be.0000001', 'TASK', '{"subject":"sign in approval","message":"sign in approval is waiting for you."}', '2030-01-07 09:00:00+00', NULL),
	('6645907580f0d675edafaa8be.0000001.0000000.0000001', '664590750ff4eef1d43a24e07', '664590755d3f3c985e0548dd1', '6645907580f0d675edafaa8be', NULL, '6645907580f0d675edafaa8be.0000001', 'TASK', '{}', '2030-01-07 09:00:00+00', NULL),
	('6645907595857ba31cfb3bba2.0000001.0000000.0000000', '664590750ff4eef1d43a24e07', '6645907551b09e8d129854465', '6645907595857ba31cfb3bba2', NULL, '6645907595857ba31cfb3bba2.0000003', 'TASK', '{"subject":"work in join","message":"work in join is waiting for you."}', '2030-01-07 09:00:00+00', NULL),
	('66459075be0aee7175de065e8.0000002.0000000.0000000', '664590750ff4eef1d43a24e07', '6645907547d7f970bb0414ca8', '66459075be0aee7175de065e8', NULL, NULL, 'OUTCOME', '{"subject":"failed has stopped at failed","message":"failed has stopped at failed. The server answered with status 400."}', '2030-01-07 09:00:00+00', NULL),
	('66459075c62a4f7fc90cbb99a.0000002.0000000.0000000', '664590750ff4eef1d43a24e07', '6645907551b09e8d129854465', '66459075c62a4f7fc90cbb99a', NULL, '66459075c62a4f7fc90cbb99a.0000002', 'TASK', '{"subject":"work in cancelling","message":"work in cancelling is waiting for you."}', '2030-01-07 09:00:00+00', NULL);
INSERT INTO public.open_counts (id, count, ceiling) VALUES
	('6645907547d7f970bb0414ca8', 12, 100);
INSERT INTO public.procrastinate_jobs (id, queue_name, task_name, priority, lock, queueing_lock, args, status, scheduled_at, attempts, abort_requested, worker_id) VALUES
	(18, 'default', 'waypost.make_calls', 1, NULL, NULL, '{"job": "j2", "share": "66459075df3e484d8f87d7b9c", "instance_id": "66459075e6f7daeca0b09ae8b"}', 'todo', NULL, 0, false, NULL),
	(19, 'default', 'waypost.make_calls', 1, NULL, NULL, '{"job": "j4", "share": "66459075c0beba6deda54e728", "instance_id": "66459075c62a4f7fc90cbb99a"}', 'todo', NULL, 0, false, NULL);
INSERT INTO public.procrastinate_periodic_defers (id, task_name, defer_timestamp, job_id, periodic_id) VALUES
	(1, 'waypost.sweep_overdue', 1799183340, NULL, ''),
	(2, 'waypost.sweep', 1799183340, NULL, ''),
	(3, 'waypost.sweep_pending', 1799183340, NULL, ''),
	(4, 'waypost.sweep_events', 1799182800, NULL, '');
INSERT INTO public.role_holders (id, role_id, user_id) VALUES
	('6645907510f6e1fbffea5755c', '6645907510a124fb4dc728d4e', '6645907510b3327aa099870c5'),
	('664590753bb65e0545ad4ab5c', '664590751036974e56f1bee06', '66459075398cae04cba889a69'),
	('6645907548b8396979b64d66d', '664590751036974e56f1bee06', '6645907547d7f970bb0414ca8'),
	('6645907552706782e87f2882f', '664590751036974e56f1bee06', '6645907551b09e8d129854465'),
	('6645907559105fcf6e2364402', '664590751036974e56f1bee06', '664590755889a9f3ae480ae9b'),
	('664590755dcafaad4a12892f7', '664590751036974e56f1bee06', '664590755d3f3c985e0548dd1');
INSERT INTO public.roles (id, name, folded_name, permissions, tenant_id) VALUES
	('664590751036974e56f1bee06', 'member', 'member', NULL, '664590750ff4eef1d43a24e07'),
	('66459075107bb182d0aaa1bfa', 'operator', 'operator', NULL, '664590750ff4eef1d43a24e07'),
	('66459075108dd97a885dfdc14', 'designer', 'designer', NULL, '664590750ff4eef1d43a24e07'),
	('6645907510a124fb4dc728d4e', 'admin', 'admin', NULL, '664590750ff4eef1d43a24e07');
INSERT INTO public.secrets (id, name, ciphertext, updated_at, tenant_id) VALUES
	('664590756586b8dba8aa2662e', 'OUTSIDE', 'gAAAAABrPVwm-TCoaqzLoOPVHdJ8YkhWpQe1bivsoWdKirrZ67GC9PZvs9ca4qg7SJnLpOrI0pxEzbw7pWZZUQ0D-1ctvOU2xj9NPXNI1Llyyxw69shmzf4=', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('66459075677c2cea997d168e8', 'TOKEN', 'gAAAAABrPVwm-jIN-n0-C7g25tVzeY-JLK3ibuffROU7csmXEEulE3Z99PhOGJm5SuH8ovIPsZsiXJ_XAm3L6nqzlRZ2eHlPUA==', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07');
INSERT INTO public.step_executions (id, instance_id, step_name, status, has_output, record) VALUES
	('6645907570a1d9bb73e8a156c.0000001', '6645907570a1d9bb73e8a156c', 'work', 'ASSIGNED', false, '{"number":1,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user","awaiting":["6645907551b09e8d129854465"],"deadline_at":"2030-01-09T09:00:00Z"}}'),
	('664590757b8f8e8c7d27c3389.0000001', '664590757b8f8e8c7d27c3389', 'ask', 'ASSIGNED', false, '{"number":1,"step_id":"ask","step_name":"ask","step_type":"DATA_COLLECTION","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user","awaiting":["6645907551b09e8d129854465"],"form_schema":{"size":{"type":"integer","required":true}},"prefill":{}}}'),
	('664590758626e4eba53585f93.0000001', '664590758626e4eba53585f93', 'wait', 'IN_PROGRESS', false, '{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}'),
	('664590758c6bc9556708c3ed3.0000001', '664590758c6bc9556708c3ed3', 'retry', 'IN_PROGRESS', false, '{"number":1,"step_id":"retry","step_name":"retry","step_type":"AUTOMATED_ACTION","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/retry","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"error":{"code":"HTTP_ERROR","message":"The server answered with status 503.","trace":"HTTP 503 Service Unavailable\n\nnull"},"attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}'),
	('6645907595857ba31cfb3bba2.0000001', '6645907595857ba31cfb3bba2', 'fork', 'COMPLETED', true, '{"number":1,"step_id":"fork","step_name":"fork","step_type":"PARALLEL_GATEWAY","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","output":{"stepType":"PARALLEL_GATEWAY"},"outcome":"COMPLETED"}'),
	('6645907595857ba31cfb3bba2.0000003', '6645907595857ba31cfb3bba2', 'work', 'ASSIGNED', false, '{"number":3,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user","awaiting":["6645907551b09e8d129854465"]}}'),
	('6645907595857ba31cfb3bba2.0000002', '6645907595857ba31cfb3bba2', 'early', 'COMPLETED', true, '{"number":2,"step_id":"early","step_name":"early","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/early","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"stepType":"AUTOMATED_ACTION","status":200,"body":null},"outcome":"COMPLETED","attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}'),
	('66459075a0d5fc3213f2e4537.0000001', '66459075a0d5fc3213f2e4537', 'sub', 'IN_PROGRESS', false, '{"number":1,"step_id":"sub","step_name":"sub","step_type":"SUB_WORKFLOW","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"template":"child","data":{}},"attempt":1,"child_id":"66459075a23e14bbd13236412"}'),
	('66459075a23e14bbd13236412.0000001', '66459075a23e14bbd13236412', 'wait', 'IN_PROGRESS', false, '{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}'),
	('66459075a828fd509800584db.0000001', '66459075a828fd509800584db', 'each', 'IN_PROGRESS', false, '{"number":1,"step_id":"each","step_name":"each","step_type":"FOR_EACH","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}'),
	('66459075b102f1c720baedaec.0000001', '66459075b102f1c720baedaec', 'hear', 'IN_PROGRESS', false, '{"number":1,"step_id":"hear","step_name":"hear","step_type":"WAIT_FOR_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}'),
	('66459075b7dbda1593a91c48b.0000001', '66459075b7dbda1593a91c48b', 'wait', 'IN_PROGRESS', false, '{"number":1,"step_id":"wait","step_name":"wait","step_type":"TIMER_EVENT","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z"}'),
	('66459075be0aee7175de065e8.0000001', '66459075be0aee7175de065e8', 'failed', 'FAILED', false, '{"number":1,"step_id":"failed","step_name":"failed","step_type":"AUTOMATED_ACTION","visit":1,"status":"FAILED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/failed","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"outcome":"FAILED","error":{"code":"HTTP_ERROR","message":"The server answered with status 400.","trace":"HTTP 400 Bad Request\n\nnull"},"attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}'),
	('66459075c62a4f7fc90cbb99a.0000001', '66459075c62a4f7fc90cbb99a', 'do', 'COMPLETED', true, '{"number":1,"step_id":"do","step_name":"do","step_type":"AUTOMATED_ACTION","visit":1,"status":"COMPLETED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/do","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"output":{"stepType":"AUTOMATED_ACTION","status":200,"body":null},"outcome":"COMPLETED","attempt":1,"attempt_started_at":"2030-01-07T09:00:00Z"}'),
	('6645907580f0d675edafaa8be.0000001', '6645907580f0d675edafaa8be', 'sign', 'ASSIGNED', false, '{"number":1,"step_id":"sign","step_name":"sign","step_type":"APPROVAL","visit":1,"status":"ASSIGNED","started_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"group","awaiting":["664590755d3f3c985e0548dd1"],"watching":["6645907561f698c532d13a249"],"votes":[{"user_id":"664590755889a9f3ae480ae9b","decision":"APPROVED","at":"2030-01-07T09:00:00Z"}],"votes_needed":2}}'),
	('66459075e6f7daeca0b09ae8b.0000001', '66459075e6f7daeca0b09ae8b', 'queued', 'IN_PROGRESS', false, '{"number":1,"step_id":"queued","step_name":"queued","step_type":"AUTOMATED_ACTION","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/queued","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"attempt":1}'),
	('66459075c62a4f7fc90cbb99a.0000002', '66459075c62a4f7fc90cbb99a', 'work', 'CANCELLED', false, '{"number":2,"step_id":"work","step_name":"work","step_type":"MANUAL_TASK","visit":1,"status":"CANCELLED","started_at":"2030-01-07T09:00:00Z","finished_at":"2030-01-07T09:00:00Z","task":{"assignment_type":"user"}}'),
	('66459075c62a4f7fc90cbb99a.0000003', '66459075c62a4f7fc90cbb99a', 'do', 'IN_PROGRESS', false, '{"number":3,"step_id":"do","step_name":"do","step_type":"AUTOMATED_ACTION","visit":1,"status":"IN_PROGRESS","started_at":"2030-01-07T09:00:00Z","input":{"url":"{{ secrets.OUTSIDE }}/undo","headers":{"X-Token":"{{ secrets.TOKEN }}"}},"secret_slots":[{"path":["url"],"start":0,"name":"OUTSIDE","escape":"URL"},{"path":["headers","X-Token"],"start":0,"name":"TOKEN","escape":"LINE"}],"attempt":1,"compensates":1}');
INSERT INTO public.template_versions (id, number, definition, summary, rolled_back_from, published_by_id, published_at, template_id) VALUES
	('6645907569da1615de6966ff3.0000001', 1, '{"name":"task","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"deadline":{"hours":48}}]}', '{"name":"task","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '6645907569da1615de6966ff3'),
	('66459075775ab64aed0bbe433.0000001', 1, '{"name":"form","steps":[{"id":"ask","type":"DATA_COLLECTION","config":{"formSchema":{"size":{"type":"integer","required":true}}},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}', '{"name":"form","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '66459075775ab64aed0bbe433'),
	('664590757cf6edceb8aeecc95.0000001', 1, '{"name":"approval","steps":[{"id":"sign","type":"APPROVAL","config":{"quorum":2},"nextSteps":[],"assignment":{"type":"group","group":"finance"}}]}', '{"name":"approval","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '664590757cf6edceb8aeecc95'),
	('664590758245c93cc0163ea73.0000001', 1, '{"name":"timer","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}', '{"name":"timer","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '664590758245c93cc0163ea73'),
	('66459075881c6af653eb300d4.0000001', 1, '{"name":"retry","steps":[{"id":"retry","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/retry","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}', '{"name":"retry","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '66459075881c6af653eb300d4'),
	('6645907590329bb9a017f0e69.0000001', 1, '{"name":"join","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["early","work"]},{"id":"early","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/early","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["joined"]},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["joined"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"joined","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/joined","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', '{"name":"join","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '6645907590329bb9a017f0e69'),
	('6645907598f580d53b74e775c.0000001', 1, '{"name":"child","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}],"outputs":{"done":true}}', '{"name":"child","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '6645907598f580d53b74e775c'),
	('664590759c88c9ec14989abc0.0000001', 1, '{"name":"parent","steps":[{"id":"sub","type":"SUB_WORKFLOW","config":{"template":"child"},"nextSteps":[]}]}', '{"name":"parent","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '664590759c88c9ec14989abc0'),
	('66459075a3ce2d845eb44d601.0000001', 1, '{"name":"items","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2,3],"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}', '{"name":"items","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '66459075a3ce2d845eb44d601'),
	('66459075ab051f3c62478827c.0000001', 1, '{"name":"event","steps":[{"id":"hear","type":"WAIT_FOR_EVENT","config":{"event":"go","correlationKey":"key"},"nextSteps":[]}]}', '{"name":"event","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":["go"]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '66459075ab051f3c62478827c'),
	('66459075b3adc674bb443d399.0000001', 1, '{"name":"paused","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}', '{"name":"paused","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '66459075b3adc674bb443d399'),
	('66459075b93f593c200714d54.0000001', 1, '{"name":"failed","steps":[{"id":"failed","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/failed","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', '{"name":"failed","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '66459075b93f593c200714d54'),
	('66459075c0beba6deda54e728.0000001', 1, '{"name":"cancelling","steps":[{"id":"do","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/do","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["work"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo","headers":{"X-Token":"{{ secrets.TOKEN }}"}}}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}', '{"name":"cancelling","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '66459075c0beba6deda54e728'),
	('66459075df3e484d8f87d7b9c.0000001', 1, '{"name":"queued","steps":[{"id":"queued","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/queued","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', '{"name":"queued","description":null,"category":null,"tags":[],"trigger_types":["MANUAL"],"events":[],"allowed_roles":[],"allowed_users":[],"max_running":null,"schedules":[],"awaited_events":[]}', NULL, '6645907510b3327aa099870c5', '2030-01-07 09:00:00+00', '66459075df3e484d8f87d7b9c');
INSERT INTO public.templates (id, name, folded_name, category, draft, revision, latest_version, published, active, archived, webhook_token, created_at, updated_at, tenant_id) VALUES
	('6645907569da1615de6966ff3', 'task', 'task', NULL, '{"name":"task","steps":[{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]},"deadline":{"hours":48}}]}', 1, 1, true, true, false, 'Unqzn-SsmWjaRfcyGz4tpLWoqIHjJtI9zF1F6WJmW4A', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('66459075775ab64aed0bbe433', 'form', 'form', NULL, '{"name":"form","steps":[{"id":"ask","type":"DATA_COLLECTION","config":{"formSchema":{"size":{"type":"integer","required":true}}},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}', 1, 1, true, true, false, 'H62otQBOKYHHf8bMR4XfKb-IIysHZnRvMFZiRCPgazE', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('664590757cf6edceb8aeecc95', 'approval', 'approval', NULL, '{"name":"approval","steps":[{"id":"sign","type":"APPROVAL","config":{"quorum":2},"nextSteps":[],"assignment":{"type":"group","group":"finance"}}]}', 1, 1, true, true, false, 'eFFhKbsOks_VoWGfbnCZ6hA5Gq8mpuvhCyTmS5HnZOY', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('664590758245c93cc0163ea73', 'timer', 'timer', NULL, '{"name":"timer","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}', 1, 1, true, true, false, '27LHOE7JGI0PE0xuGubMVwiN_9898pk5RyZpHW-ZXSI', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('66459075881c6af653eb300d4', 'retry', 'retry', NULL, '{"name":"retry","steps":[{"id":"retry","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/retry","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}', 1, 1, true, true, false, 'fl33jbFz034ltCi8t9hJHXnrhtHKc9-jhTlXFa2ttgU', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('6645907590329bb9a017f0e69', 'join', 'join', NULL, '{"name":"join","steps":[{"id":"fork","type":"PARALLEL_GATEWAY","config":{},"nextSteps":["early","work"]},{"id":"early","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/early","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["joined"]},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":["joined"],"assignment":{"type":"user","users":["lee@example.com"]}},{"id":"joined","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/joined","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', 1, 1, true, true, false, 'NKalVz6n1nMIN5e0eUJMDq5VmdDwfsznm7jWBAVWQqU', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('6645907598f580d53b74e775c', 'child', 'child', NULL, '{"name":"child","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}],"outputs":{"done":true}}', 1, 1, true, true, false, '3NVo3O-SMj85eExtlnfynaWvzzZpq174i17_bjPm8Y8', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('664590759c88c9ec14989abc0', 'parent', 'parent', NULL, '{"name":"parent","steps":[{"id":"sub","type":"SUB_WORKFLOW","config":{"template":"child"},"nextSteps":[]}]}', 1, 1, true, true, false, 'kddzjSDqdBOka28ev13DHGhQs7vnMvL0NnfAnmkRvHY', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('66459075a3ce2d845eb44d601', 'items', 'items', NULL, '{"name":"items","steps":[{"id":"each","type":"FOR_EACH","config":{"items":[1,2,3],"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/items","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[],"retry":{"count":1,"delaySeconds":3600}}]}', 1, 1, true, true, false, 'ZD_TFmoUPbVnQdUUDecMVyuFuGc15bgqTQiwUQcQd08', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('66459075ab051f3c62478827c', 'event', 'event', NULL, '{"name":"event","steps":[{"id":"hear","type":"WAIT_FOR_EVENT","config":{"event":"go","correlationKey":"key"},"nextSteps":[]}]}', 1, 1, true, true, false, 'XLqurrenzcJHYjhiqegWm7jvuxCL7hcoYGMUEQbFpcU', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('66459075b3adc674bb443d399', 'paused', 'paused', NULL, '{"name":"paused","steps":[{"id":"wait","type":"TIMER_EVENT","config":{"timerType":"duration","hours":1},"nextSteps":[]}]}', 1, 1, true, true, false, 'VXqWE2Xu-7HDnHTVim-ehLDD8Ha9g7TprczYj9P1EWw', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('66459075b93f593c200714d54', 'failed', 'failed', NULL, '{"name":"failed","steps":[{"id":"failed","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/failed","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', 1, 1, true, true, false, 'lQChNLl9RBC77unAgxisCEhleE3jCsZYaYm7aaxEEHQ', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('66459075c0beba6deda54e728', 'cancelling', 'cancelling', NULL, '{"name":"cancelling","steps":[{"id":"do","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/do","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":["work"],"compensate":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/undo","headers":{"X-Token":"{{ secrets.TOKEN }}"}}}},{"id":"work","type":"MANUAL_TASK","config":{},"nextSteps":[],"assignment":{"type":"user","users":["lee@example.com"]}}]}', 1, 1, true, true, false, 'LDHNAWZj4CRrSBsXQaU1kvDTI8clEmEdItj9BWqrYf4', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('66459075df3e484d8f87d7b9c', 'queued', 'queued', NULL, '{"name":"queued","steps":[{"id":"queued","type":"AUTOMATED_ACTION","config":{"actionType":"webhook","actionConfig":{"url":"{{ secrets.OUTSIDE }}/queued","headers":{"X-Token":"{{ secrets.TOKEN }}"}}},"nextSteps":[]}]}', 1, 1, true, true, false, '3MtE8CaxAGkMdMkS5lNSUbPpj0FcylhMiue79X0XPgc', '2030-01-07 09:00:00+00', '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07');
INSERT INTO public.tenants (id, name, active, is_first, epoch, created_at) VALUES
	('664590750ff4eef1d43a24e07', 'default', true, true, 42, '2030-01-07 09:00:00+00');
INSERT INTO public.tortoise_migrations (id, app, name, applied_at) VALUES
	(1, 'waypost', '0001_tables', '2027-01-05 21:09:57.79523+00'),
	(2, 'waypost', '0002_queue_and_partial_indexes', '2027-01-05 21:09:57.872609+00');
INSERT INTO public.users (id, email, name, manager_id, timezone, active, password_hash, delegate_id, delegation_starts_at, delegation_ends_at, created_at, tenant_id) VALUES
	('6645907510b3327aa099870c5', 'admin@localhost', 'Administrator', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('66459075398cae04cba889a69', 'max@example.com', 'Max', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('6645907547d7f970bb0414ca8', 'ana@example.com', 'Ana', '66459075398cae04cba889a69', 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('6645907551b09e8d129854465', 'lee@example.com', 'Lee', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('664590755889a9f3ae480ae9b', 'fay@example.com', 'Fay', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07'),
	('664590755d3f3c985e0548dd1', 'fin@example.com', 'Fin', NULL, 'UTC', true, NULL, NULL, NULL, NULL, '2030-01-07 09:00:00+00', '664590750ff4eef1d43a24e07');
SELECT pg_catalog.setval('public.procrastinate_events_id_seq', 1, false);
SELECT pg_catalog.setval('public.procrastinate_jobs_id_seq', 19, true);
SELECT pg_catalog.setval('public.procrastinate_periodic_defers_id_seq', 4, true);
SELECT pg_catalog.setval('public.procrastinate_workers_id_seq', 2, true);
SELECT pg_catalog.setval('public.tortoise_migrations_id_seq', 2, true);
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
CREATE INDEX procrastinate_jobs_id_lock_idx_v1 ON public.procrastinate_jobs USING btree (id, lock) WHERE (status = ANY (ARRAY['todo'::public.procrastinate_job_status, 'doing'::public.procrastinate_job_status]));
CREATE UNIQUE INDEX procrastinate_jobs_lock_idx_v1 ON public.procrastinate_jobs USING btree (lock) WHERE (status = 'doing'::public.procrastinate_job_status);
CREATE INDEX procrastinate_jobs_priority_idx_v1 ON public.procrastinate_jobs USING btree (priority DESC, id) WHERE (status = 'todo'::public.procrastinate_job_status);
CREATE INDEX procrastinate_jobs_queue_name_idx_v1 ON public.procrastinate_jobs USING btree (queue_name);
CREATE UNIQUE INDEX procrastinate_jobs_queueing_lock_idx_v1 ON public.procrastinate_jobs USING btree (queueing_lock) WHERE (status = 'todo'::public.procrastinate_job_status);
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
