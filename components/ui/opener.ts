/** What had the focus before a dialog, and then what had it before each dialog that led to this one. */
export type Openers = HTMLElement[]

const openersByDialog = new WeakMap<Element, Openers>()

/** Finds where the focus should return to. A menu's item is gone by then, so the menu's button stands in for it. */
export function findOpeners(): Openers {
  if (typeof document === 'undefined') return []
  const buttonId = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby')
  const opener = buttonId ? document.getElementById(buttonId) : document.activeElement
  if (!(opener instanceof HTMLElement)) return []
  const earlier = opener.closest('[data-dialog]')
  return [opener, ...((earlier && openersByDialog.get(earlier)) ?? [])]
}

/** Lets a dialog that takes this one's place return the focus to where this one would have. */
export function noteOpeners(dialog: Element | null, openers: Openers): void {
  if (dialog) openersByDialog.set(dialog, openers)
}

/**
 * Focuses the first opener that still exists, unless the next dialog has the focus: Radix calls this only after a
 * timer.
 */
export function returnFocus(openers: Openers): void {
  const opener = openers.find(({ isConnected }) => isConnected)
  const inUse = document.activeElement?.closest('[data-dialog]')
  if (opener && (!inUse || inUse.contains(opener))) opener.focus()
}
