import type { ReactNode } from 'react'
import { SectionNavigation } from '@/components/settings/section-navigation'
import { PageHeader } from '@/components/ui/page-layout'

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <PageHeader title="Settings" />
      <div className="flex grow max-lg:flex-col">
        <SectionNavigation />
        <div className="flex min-w-0 grow flex-col">{children}</div>
      </div>
    </>
  )
}
