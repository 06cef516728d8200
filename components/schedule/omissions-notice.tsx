import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { localeName } from '@/components/diff/locale-name'
import { Notice } from '@/components/ui/notice'
import type { Omission } from '@/lib/content/markdown/omissions'

/** Names what readers will not get of a version that is about to go out. Comments alone are no cause for alarm. */
export function OmissionsNotice({
  omissions = [],
  className,
}: {
  omissions?: Omission[]
  className?: string
}): ReactNode {
  const { workspace, built } = useDesk()
  if (omissions.length === 0) return null
  const onlyComments = omissions.every(({ kind }) => kind === 'comment')
  const isTranslated = omissions.some(({ locale }) => locale !== workspace.locales[0])
  return (
    <Notice tone={onlyComments ? 'neutral' : 'warning'} title="Readers will not get" className={className}>
      <ul className={omissions.length > 1 ? 'list-disc ps-4' : undefined}>
        {omissions.map(({ locale, kind, message }) => (
          <li key={`${locale} ${kind}`}>
            {isTranslated && `${localeName(locale)}: `}
            {message}
          </li>
        ))}
      </ul>
      {built && !onlyComments && (
        <p className="mt-1">On the built site, its generator decides about all but comments.</p>
      )}
    </Notice>
  )
}
