'use client'

import Link from 'next/link'
import { usePathname, useSearchParams } from 'next/navigation'
import type { ComponentProps, ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { cn } from '@/components/ui/cn'
import { SCREENS } from './screens'

export function Navigation({ waiting, onNavigate }: { waiting: number; onNavigate?: () => void }): ReactNode {
  const desk = useDesk()
  const [, , , screen] = usePathname().split('/')
  const chosen = useSearchParams().get('collection')
  const collection = screen === 'documents' ? desk.collections.find(({ path }) => path === chosen) : undefined
  const base = `/w/${desk.workspace.slug}`

  return (
    <nav aria-label="Main" className="min-h-0 grow overflow-y-auto px-3 py-1">
      <ul className="flex flex-col gap-0.5">
        {SCREENS.filter(({ offered }) => offered?.(desk) ?? true).map(({ path, label, icon: Icon }) => (
          <li key={path}>
            <Entry href={`${base}/${path}`} current={screen === path && !collection} onClick={onNavigate}>
              <Icon className="size-4 shrink-0" />
              <span className="grow">{label}</span>
              {path === 'queue' && waiting > 0 && <WaitingCount count={waiting} />}
            </Entry>
            {path === 'documents' && desk.collections.length > 0 && (
              <ul
                aria-label="Collections"
                className="mt-0.5 mb-1.5 ml-4 flex flex-col gap-0.5 border-l border-line-strong pl-2"
              >
                {desk.collections.map((each) => (
                  <li key={each.id}>
                    <Entry
                      href={`${base}/documents?collection=${each.path}`}
                      current={each === collection}
                      onClick={onNavigate}
                      className="font-normal md:h-7"
                    >
                      <span dir="auto" className="truncate">
                        {each.name}
                      </span>
                    </Entry>
                  </li>
                ))}
              </ul>
            )}
          </li>
        ))}
      </ul>
    </nav>
  )
}

function Entry({ current, className, ...rest }: ComponentProps<typeof Link> & { current: boolean }): ReactNode {
  const look = current ? 'bg-pressed text-ink' : 'text-muted hover:bg-pressed/60 hover:text-ink'
  return (
    <Link
      {...rest}
      aria-current={current ? 'page' : undefined}
      className={cn('flex h-10 items-center gap-2.5 rounded-md px-2 font-medium md:h-8', look, className)}
    />
  )
}

function WaitingCount({ count }: { count: number }): ReactNode {
  return (
    <span className="min-w-5 rounded-full bg-warning-soft px-1.5 text-center text-xs leading-5 text-warning tabular-nums ring ring-current/20 ring-inset">
      {count.toLocaleString('en')}
      <span className="sr-only"> waiting</span>
    </span>
  )
}
