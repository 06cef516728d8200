import { useIsFetching, useIsMutating } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'

/**
 * Holds back a dialog that fixes what it acts on as it opens, until the screen shows the outcome of this tab's last
 * action. It would otherwise be refused because of the viewer's own change.
 */
export function AfterRefresh({ children }: { children: ReactNode }): ReactNode {
  const isActing = useIsMutating() > 0
  const isOutdated = useIsFetching({ predicate: ({ state }) => state.isInvalidated }) > 0
  const [isOpen, setOpen] = useState(false)
  if (!isOpen && !(isActing && isOutdated)) setOpen(true)
  return isOpen && children
}
