'use client'

import NextLink from 'next/link'
import { useState, type ComponentProps, type ReactNode } from 'react'

/**
 * A link that prefetches only while it is pointed at. Next.js would prefetch every link in view, with a request each.
 */
export function Link({ onPointerEnter, onPointerLeave, ...rest }: ComponentProps<typeof NextLink>): ReactNode {
  const [pointedAt, setPointedAt] = useState(false)
  return (
    <NextLink
      prefetch={pointedAt ? null : false}
      onPointerEnter={(event) => {
        setPointedAt(true)
        onPointerEnter?.(event)
      }}
      onPointerLeave={(event) => {
        setPointedAt(false)
        onPointerLeave?.(event)
      }}
      {...rest}
    />
  )
}
