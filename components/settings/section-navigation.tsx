'use client'

import { useSelectedLayoutSegment } from 'next/navigation'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Link } from '@/components/ui/link'
import { sectionsOffered } from './sections'

/** The links of Settings. On a narrow screen they wrap above the section, so that none is scrolled out of sight. */
export function SectionNavigation(): ReactNode {
  const desk = useDesk()
  const current = useSelectedLayoutSegment()
  return (
    <nav aria-label="Settings" className="shrink-0 px-2 py-2 max-lg:border-b md:px-4 lg:w-48 lg:py-6 lg:pr-0">
      <ul className="flex flex-wrap gap-0.5 lg:sticky lg:top-19 lg:flex-col">
        {sectionsOffered(desk).map(({ path, label }) => (
          <li key={path}>
            <Link
              href={`/w/${desk.workspace.slug}/settings/${path}`}
              aria-current={path === current ? 'page' : undefined}
              className="flex h-9 items-center rounded-md px-2 font-medium text-muted hover:bg-hover hover:text-ink aria-[current]:bg-pressed aria-[current]:text-ink md:h-8"
            >
              {label}
            </Link>
          </li>
        ))}
      </ul>
    </nav>
  )
}
