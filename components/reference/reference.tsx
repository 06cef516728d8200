import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Logo } from '@/components/ui/logo'
import type { Tone } from '@/components/ui/tone'
import type { OpenApi, Operation } from '@/lib/api/rest/openapi'
import { Fields } from './fields'

const METHOD_TONES: Record<string, Tone> = { get: 'accent', post: 'success', delete: 'danger' }

const anchorOf = (heading: string): string => heading.toLowerCase().replace(/\W+/g, '-')

/** The OpenAPI document as a page. It needs no script. */
export function Reference({ api }: { api: OpenApi }): ReactNode {
  const calls = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  )
  return (
    <div className="min-h-dvh bg-surface">
      <div className="mx-auto grid max-w-6xl gap-x-10 gap-y-6 px-4 py-8 md:grid-cols-[13rem_minmax(0,1fr)] md:px-6">
        <nav aria-label="Sections" className="flex flex-wrap gap-x-4 gap-y-2 self-start md:sticky md:top-8 md:flex-col">
          <Logo className="mb-2 size-7 max-md:hidden" />
          {[...api.tags.map(({ name }) => name), 'Objects'].map((name) => (
            <a key={name} href={`#${anchorOf(name)}`} className="text-muted hover:text-ink">
              {name}
            </a>
          ))}
        </nav>
        <main className="min-w-0 space-y-8">
          <header className="space-y-2">
            <h1 className="text-2xl font-semibold tracking-tight">{api.info.title}</h1>
            <p className="text-base text-muted">{api.info.description}</p>
            <p className="text-muted">
              Every error is a{' '}
              <a href="#Failure" className="link">
                Failure
              </a>
              . For tools, this page is also{' '}
              <a href="/api/v1/openapi.json" className="link">
                OpenAPI 3.1
              </a>
              .
            </p>
          </header>
          {api.tags.map(({ name }) => (
            <Section key={name} heading={name}>
              <div className="divide-y overflow-hidden rounded-xl border">
                {calls
                  .filter(({ operation }) => operation.tags.includes(name))
                  .map((call) => (
                    <Call key={call.operation.operationId} {...call} api={api} />
                  ))}
              </div>
            </Section>
          ))}
          <Section heading="Objects">
            {Object.entries(api.components.schemas)
              .toSorted(([a], [b]) => a.localeCompare(b))
              .map(([name, schema]) => (
                <div key={name} id={name} className="scroll-mt-6 space-y-2 pb-3">
                  <h3 className="text-base font-semibold">{name}</h3>
                  <Fields schema={schema} />
                </div>
              ))}
          </Section>
        </main>
      </div>
    </div>
  )
}

function Section({ heading, children }: { heading: string; children: ReactNode }): ReactNode {
  return (
    <section id={anchorOf(heading)} className="scroll-mt-6 space-y-3">
      <h2 className="text-lg font-semibold tracking-tight">{heading}</h2>
      {children}
    </section>
  )
}

function Call({
  api,
  path,
  method,
  operation,
}: {
  api: OpenApi
  path: string
  method: string
  operation: Operation
}): ReactNode {
  const { summary, security, parameters, requestBody, responses } = operation
  const schemes: Record<string, { description: string }> = api.components.securitySchemes
  const bearers = security.flatMap(Object.keys).map((name) => schemes[name]?.description)
  const query = parameters.filter((each) => each.in === 'query')
  const [status, success] = Object.entries(responses)[0] ?? []
  const parts = {
    Query: query.length > 0 && {
      properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
      required: query.filter(({ required }) => required).map(({ name }) => name),
    },
    Body: Object.values(requestBody?.content ?? {})[0]?.schema,
    [`Answer (${status})`]: Object.values(success?.content ?? {})[0]?.schema,
  }
  return (
    <details className="group">
      <summary className="flex cursor-pointer list-none items-start gap-3 px-3 py-2.5 -outline-offset-2 hover:bg-hover">
        <Badge tone={METHOD_TONES[method] ?? 'warning'} className="w-16 justify-center uppercase">
          {method}
        </Badge>
        <span className="min-w-0 grow wrap-anywhere">
          <span className="block font-medium">{summary}</span>
          <code className="text-xs text-muted">{path}</code>
        </span>
        <ChevronRight className="mt-0.5 size-4 shrink-0 text-faint group-open:rotate-90" />
      </summary>
      <div className="space-y-3 border-t px-3 py-3">
        <p className="text-muted">{bearers.length > 0 ? `Bearer: ${bearers.join('. Or: ')}.` : 'It needs no token.'}</p>
        {Object.entries(parts).map(
          ([heading, schema]) =>
            schema && (
              <div key={heading} className="space-y-1.5">
                <h3 className="font-medium">{heading}</h3>
                <Fields schema={schema} />
              </div>
            ),
        )}
      </div>
    </details>
  )
}
