import { CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { screensOffered } from '@/components/shell/screens'
import { useReadNow } from '@/components/time/clock'
import { ButtonLink } from '@/components/ui/button'
import { takeFocus } from '@/components/ui/focus'
import { PageBody } from '@/components/ui/page-layout'
import { quoted } from '@/lib/platform/words'
import type { ImportResult } from '@/lib/transfer/import/result'
import { ItemList } from './item-list'
import { screensAfter } from './outcomes'
import { summarizeImport, whyNothingToImport } from './wording'

export function Imported({ name, result }: { name: string; result: ImportResult }): ReactNode {
  const desk = useDesk()
  const readNow = useReadNow()
  const paths = screensAfter(result)
  const screens = screensOffered(desk).filter(({ path }) => paths.includes(path))
  return (
    <>
      <PageBody className="gap-4 pb-4!">
        <div className="flex gap-2.5">
          <CircleCheck className="size-5 shrink-0 text-success" />
          <div className="min-w-0">
            <h2 ref={takeFocus} tabIndex={-1} className="text-base font-semibold wrap-anywhere outline-none">
              Imported {quoted(name)}
            </h2>
            <p className="mt-0.5 max-w-3xl text-muted">
              {whyNothingToImport(result) ?? summarizeImport(result, desk.built, readNow())}
            </p>
          </div>
        </div>
        <nav aria-label="See what was imported" className="flex flex-wrap gap-2">
          {screens.map(({ path, label, icon: Icon }) => (
            <ButtonLink key={path} href={`/w/${desk.workspace.slug}/${path}${path === 'queue' ? '?tab=all' : ''}`}>
              <Icon />
              {label}
            </ButtonLink>
          ))}
        </nav>
      </PageBody>
      <ItemList result={result} />
    </>
  )
}
