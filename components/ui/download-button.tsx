import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from './button'
import { buttonStyle } from './button-style'

export function DownloadButton(props: { label: string; href: string; unavailable: string | false }): ReactNode {
  const content = (
    <>
      <Download />
      {props.label}
    </>
  )
  if (props.unavailable) return <Button unavailable={props.unavailable}>{content}</Button>
  return (
    <a href={props.href} download className={buttonStyle()}>
      {content}
    </a>
  )
}
