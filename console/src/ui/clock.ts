const TICK_INTERVAL_MS = 30_000;

/** For `useSyncExternalStore`, with a snapshot that depends on the current time. */
export function subscribeToClock(onTick: () => void) {
  const timer = setInterval(onTick, TICK_INTERVAL_MS);
  // Browsers throttle timers in hidden tabs.
  document.addEventListener("visibilitychange", onTick);
  return () => {
    clearInterval(timer);
    document.removeEventListener("visibilitychange", onTick);
  };
}
