import {
  type Icon,
  IconAlertCircleFilled,
  IconAlertTriangleFilled,
  IconBan,
  IconCircleCheckFilled,
  IconCircleXFilled,
  IconHourglass,
  IconPlayerPlayFilled,
  IconPlayerSkipForward,
  IconUserFilled,
} from "@tabler/icons-react";
import { Handle, type NodeProps, Position, useUpdateNodeInternals } from "@xyflow/react";
import { type CSSProperties, memo, useEffect, useRef } from "react";
import { getStatusColor } from "../ui/status";
import { formatCount, humanize } from "../ui/text";
import type { StepNodeType } from "./elements";
import { NODE_WIDTH } from "./layout";
import { getStepAppearance } from "./stepTypes";

const STATUS_ICONS: Record<string, Icon | undefined> = {
  PENDING: IconHourglass,
  ASSIGNED: IconUserFilled,
  IN_PROGRESS: IconPlayerPlayFilled,
  COMPLETED: IconCircleCheckFilled,
  REJECTED: IconCircleXFilled,
  FAILED: IconAlertCircleFilled,
  SKIPPED: IconPlayerSkipForward,
  CANCELLED: IconBan,
};

function getColorVariables(name: string, color: string): CSSProperties {
  return {
    [`--${name}`]: `var(--mantine-color-${color}-6)`,
    [`--${name}-soft`]: `var(--mantine-color-${color}-light)`,
    [`--${name}-text`]: `var(--mantine-color-${color}-light-color)`,
  };
}

function FindingBadge({
  messages,
  icon: BadgeIcon,
  kind,
}: {
  messages?: string[];
  icon: Icon;
  kind: string;
}) {
  if (!messages?.length) return null;
  return (
    <span className={`step-pin step-pin-${kind}`} title={messages.join("\n")}>
      <BadgeIcon size={13} aria-hidden />
      {formatCount(messages.length, kind)}
    </span>
  );
}

/** Remeasures the node when `handles` changes. React Flow does that by itself only on a resize. */
function useRemeasure(id: string, handles: string) {
  const remeasure = useUpdateNodeInternals();
  const measuredHandles = useRef(handles);
  useEffect(() => {
    if (measuredHandles.current !== handles) remeasure(id);
    measuredHandles.current = handles;
  }, [id, handles, remeasure]);
}

export const StepNode = memo(function StepNode({
  id,
  data,
  isConnectable,
}: NodeProps<StepNodeType>) {
  const { icon: TypeIcon, color } = getStepAppearance(data.typeInfo);
  const StatusIcon = STATUS_ICONS[data.status ?? ""];
  const [firstPort, secondPort] = data.ports;
  const hasPortLabels =
    secondPort !== undefined ||
    (firstPort !== undefined && (firstPort.id !== "NEXT:" || firstPort.isCut));
  useRemeasure(id, JSON.stringify(data.ports));
  const renderHandle = (portId: string) => (
    <Handle id={portId} type="source" position={Position.Bottom} isConnectable={isConnectable} />
  );
  return (
    <div
      className="step"
      data-status={data.status}
      data-unvisited={data.isUnvisited || undefined}
      data-has-problems={data.problems?.length ? "" : undefined}
      style={{
        width: NODE_WIDTH,
        ...getColorVariables("kind", color),
        ...(data.status && getColorVariables("status", getStatusColor(data.status))),
      }}
    >
      <Handle
        type="target"
        position={Position.Top}
        isConnectable={isConnectable}
        isConnectableStart={false}
      />
      <div className="step-head">
        <span className="step-icon">
          <TypeIcon size={19} aria-hidden />
        </span>
        <div className="step-text">
          <div className="step-name" title={data.name}>
            {data.name}
          </div>
          <div className="step-detail">
            {StatusIcon && <StatusIcon size={13} aria-hidden />}
            {data.status
              ? humanize(data.status)
              : (data.detail !== data.name && data.detail) || data.typeInfo?.label}
          </div>
        </div>
      </div>
      {hasPortLabels ? (
        <div className="step-ports">
          {data.ports.map((port) => (
            <div
              key={port.id}
              className="step-port"
              data-failure={port.isFailure || undefined}
              data-cut={port.isCut || undefined}
              title={port.label}
            >
              <span>{port.isCut ? `Cut: ${port.label}` : port.label}</span>
              {renderHandle(port.id)}
            </div>
          ))}
        </div>
      ) : (
        firstPort && renderHandle(firstPort.id)
      )}
      <div className="step-pins">
        <FindingBadge messages={data.problems} icon={IconAlertCircleFilled} kind="problem" />
        <FindingBadge messages={data.warnings} icon={IconAlertTriangleFilled} kind="warning" />
      </div>
    </div>
  );
});

export function StartNode({ data, isConnectable }: NodeProps<StepNodeType>) {
  return (
    <div className="step step-start" style={{ width: NODE_WIDTH }}>
      <IconPlayerPlayFilled size={14} aria-hidden />
      <span className="step-name">{data.name}</span>
      <span className="step-detail">{data.detail}</span>
      <Handle id="NEXT:" type="source" position={Position.Bottom} isConnectable={isConnectable} />
      <div className="step-pins">
        <FindingBadge messages={data.problems} icon={IconAlertCircleFilled} kind="problem" />
      </div>
    </div>
  );
}
