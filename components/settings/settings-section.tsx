import { Lock } from 'lucide-react'
import type { ReactNode } from 'react'
import { EmptyState } from '@/components/ui/empty-state'
import { PageBody } from '@/components/ui/page-layout'

interface SettingsSectionProps {
  title: string
  description: ReactNode
  actions?: ReactNode
  children: ReactNode
}

/** One page of Settings. The layout has the `h1`, so headings within a section start at `h3`. */
export function SettingsSection({ title, description, actions, children }: SettingsSectionProps): ReactNode {
  return (
    <PageBody className="w-full max-w-4xl">
      <div className="flex flex-wrap items-start gap-x-6 gap-y-3">
        <div className="min-w-0 grow basis-64">
          <h2 className="text-lg font-semibold tracking-tight wrap-anywhere">{title}</h2>
          <p className="mt-1 text-muted">{description}</p>
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </PageBody>
  )
}

/** Shown to someone who opens the address of a section that they may not manage. */
export function ClosedSection(): ReactNode {
  return (
    <EmptyState icon={Lock} title="This section is for admins">
      You may not manage this workspace. Ask an admin for access.
    </EmptyState>
  )
}
