import { useEffect, useEffectEvent } from 'react'

const STEPS: Record<string, number> = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 }

const KEEPS_ITS_KEYS = 'input:not([type=checkbox]), select, textarea, [role=dialog], [role=menu], [aria-haspopup=menu]'

/**
 * J and K move between the rows' titles (`data-row-title`), X selects, A goes to the selection's actions, / searches
 * and Escape calls `onEscape`. Outside a table, a row has `data-row`.
 */
export function useListKeys(onEscape?: () => void): void {
  const handle = useEffectEvent((event: KeyboardEvent): void => {
    const { key, target } = event
    if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.altKey || !(target instanceof Element)) return
    const leavesSearch = key === 'ArrowDown' && target.matches('main [type=search]')
    if (!leavesSearch && (target.closest(KEEPS_ITS_KEYS) || document.querySelector('[role=dialog]'))) return

    const row = target.closest('tbody tr, [data-row]')
    const step = STEPS[key]
    // Outside the rows, the arrows still scroll the page.
    if (step && (row || leavesSearch || !key.startsWith('Arrow'))) focusRow(row, step)
    else if (key === 'x') row?.querySelector<HTMLElement>('[type=checkbox]')?.click()
    else if (key === 'a') document.querySelector<HTMLElement>('[data-selection-bar] button')?.focus()
    else if (key === '/') document.querySelector<HTMLElement>('main [type=search]')?.focus()
    else if (key === 'Escape') onEscape?.()
    else return
    event.preventDefault()
  })

  useEffect(() => {
    document.addEventListener('keydown', handle)
    return () => document.removeEventListener('keydown', handle)
  }, [])
}

function focusRow(from: Element | null, step: number): void {
  const titles = [...document.querySelectorAll<HTMLElement>('main [data-row-title]')]
  const next = titles[from ? titles.findIndex((title) => from.contains(title)) + step : 0]
  next?.focus({ preventScroll: true })
  next?.scrollIntoView({ block: 'nearest' })
}
