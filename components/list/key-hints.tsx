import type { ReactNode } from 'react'

const HINTS = { J: 'Next', K: 'Previous', X: 'Select', A: 'Actions', '/': 'Search' }

/** The keys of `useListKeys`, for a window wide enough to have a keyboard. */
export function KeyHints(): ReactNode {
  return (
    <p className="mr-2 flex gap-4 text-xs text-faint max-lg:hidden">
      {Object.entries(HINTS).map(([key, meaning]) => (
        <span key={key}>
          <kbd className="mr-1.5 inline-block w-4.5 rounded-sm border text-center font-sans">{key}</kbd>
          {meaning}
        </span>
      ))}
    </p>
  )
}
