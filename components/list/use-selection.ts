import { useRef, useState } from 'react'

export interface Selection {
  /** The selected ids, including those on other pages of the list. */
  ids: ReadonlySet<string>
  /** How much of the page on screen is selected. */
  extent: 'none' | 'some' | 'all'
  /** With `range`, every row from the one last toggled does the same. */
  toggle: (id: string, range?: boolean) => void
  togglePage: () => void
  clear: () => void
}

/** `shown` are the ids of the rows on screen, in order. */
export function useSelection(shown: string[]): Selection {
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set())
  const anchor = useRef('')
  const count = shown.filter((id) => ids.has(id)).length

  function set(changed: string[], selected: boolean): void {
    setIds(new Set(selected ? [...ids, ...changed] : [...ids].filter((id) => !changed.includes(id))))
  }

  return {
    ids,
    extent: count === 0 ? 'none' : count < shown.length ? 'some' : 'all',
    toggle(id, range) {
      const ends = [shown.indexOf(id), shown.indexOf(anchor.current)]
      set(range && !ends.includes(-1) ? shown.slice(Math.min(...ends), Math.max(...ends) + 1) : [id], !ids.has(id))
      anchor.current = id
    },
    togglePage: () => set(shown, count < shown.length),
    clear: () => setIds(new Set()),
  }
}
