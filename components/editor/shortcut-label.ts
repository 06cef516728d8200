import { useSyncExternalStore } from 'react'

const never = (): (() => void) => () => undefined

/** Writes a CodeMirror key name, such as `Mod-Shift-x`, as this keyboard has it. */
export function useShortcutLabel(): (keys: string) => string {
  const apple = useSyncExternalStore(
    never,
    () => /Mac|iP(hone|ad)/.test(navigator.userAgent),
    () => false,
  )
  const names: Record<string, string> = apple ? { Mod: '⌘', Shift: '⇧', Alt: '⌥' } : { Mod: 'Ctrl' }
  return (keys) =>
    keys
      .split('-')
      .map((key) => names[key] ?? (key.length === 1 ? key.toUpperCase() : key))
      .join(apple ? '' : '+')
}
