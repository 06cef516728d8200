import { Tabs as Primitive } from 'radix-ui'
import type { ReactNode } from 'react'
import { cn } from './cn'

interface TabsProps<Value extends string> {
  label: string
  value: Value
  tabs: readonly { value: Value; label: ReactNode; count?: number }[]
  onChange: (value: Value) => void
  /** Controls at the far end of the row of tabs. */
  aside?: ReactNode
  /** Classes for the row of tabs. */
  className?: string
  /** The selected tab's panel. It stays mounted when the tab changes. */
  children: ReactNode
}

export function Tabs<Value extends string>({
  label,
  value,
  tabs,
  onChange,
  aside,
  className,
  children,
}: TabsProps<Value>): ReactNode {
  return (
    <Primitive.Root
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className="flex min-h-0 grow flex-col"
    >
      <div className={cn('flex flex-wrap items-center justify-between gap-x-4 border-b', className)}>
        <Primitive.List aria-label={label} className="-mb-px flex gap-5 overflow-x-auto">
          {tabs.map((tab) => (
            <Primitive.Trigger
              key={tab.value}
              value={tab.value}
              className="flex h-10 cursor-pointer items-center gap-1.5 border-b-2 border-transparent font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-selected:border-ink aria-selected:text-ink"
            >
              {tab.label}
              {tab.count !== undefined && (
                <span className="text-xs text-faint tabular-nums">{tab.count.toLocaleString('en')}</span>
              )}
            </Primitive.Trigger>
          ))}
        </Primitive.List>
        {aside}
      </div>
      <Primitive.Content value={value} tabIndex={-1} className="flex min-h-0 grow flex-col outline-none">
        {children}
      </Primitive.Content>
    </Primitive.Root>
  )
}
