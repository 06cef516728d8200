import { useEffect, useEffectEvent } from 'react'
import { useHydrated } from '@/components/data/use-hydrated'

const onApple = (): boolean => /Mac|iP(hone|ad)/.test(navigator.userAgent)

/** Whether the keys pressed are `Mod` and the letter. On Apple keyboards Control is not `Mod`: there it edits text. */
function isShortcut(event: KeyboardEvent, letter: string): boolean {
  if (!(onApple() ? event.metaKey : event.ctrlKey) || event.shiftKey || event.altKey) return false
  // By position too, since on a Cyrillic or Greek layout the key has another letter.
  return /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === letter : event.code === `Key${letter.toUpperCase()}`
}

/** Listens for `Mod` and a letter anywhere in the window. `onPress` prevents the default if it handles the keys. */
export function useShortcut(letter: string, onPress: (event: KeyboardEvent) => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    if (isShortcut(event, letter)) onPress(event)
  })
  useEffect(() => {
    window.addEventListener('keydown', onKeyDown)
    return () => window.removeEventListener('keydown', onKeyDown)
  }, [])
}

/** Writes a CodeMirror key name, such as `Mod-Shift-x`, as this keyboard has it. */
export function useShortcutLabel(): (keys: string) => string {
  const apple = useHydrated() && onApple()
  const names: Record<string, string> = apple ? { Mod: '⌘', Shift: '⇧', Alt: '⌥' } : { Mod: 'Ctrl' }
  return (keys) =>
    keys
      .split('-')
      .map((key) => names[key] ?? (key.length === 1 ? key.toUpperCase() : key))
      .join(apple ? '' : '+')
}
