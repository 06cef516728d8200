import { notFound } from 'next/navigation'

/** Keeps the sidebar around a mistyped address, which would otherwise get the bare page for the whole app. */
export default function UnknownScreen(): never {
  notFound()
}
