import type { ReactNode } from 'react'
import { Key } from '@/components/ui/key'

export const LIST_KEYS = { J: 'Next', K: 'Previous', X: 'Select', A: 'Actions', '/': 'Search' }

/** The keys of `useListKeys`, for a window wide enough to have a keyboard. */
export function KeyHints(): ReactNode {
  return (
    <p className="mr-2 flex gap-4 text-xs text-faint max-lg:hidden">
      {Object.entries(LIST_KEYS).map(([key, meaning]) => (
        <span key={key}>
          <Key className="mr-1.5">{key}</Key>
          {meaning}
        </span>
      ))}
    </p>
  )
}
