/** The top of a page: where it belongs, its title and buttons, its figures and its parts. */
import type { ComponentChildren } from "preact";
import { Icon } from "../../widgets/icon";

type Link = [label: string, href: string];

export function Heading(props: { title: string; detail?: string; up?: Link; children?: ComponentChildren }) {
  return (
    <header class="desk-heading">
      <div>
        {props.up && (
          <a class="desk-up" href={props.up[1]}>
            <Icon name="left" />
            <bdi>{props.up[0]}</bdi>
          </a>
        )}
        <h2>
          <bdi>{props.title}</bdi>
        </h2>
        {props.detail && <p>{props.detail}</p>}
      </div>
      <div class="desk-actions">{props.children}</div>
    </header>
  );
}

export function Figures({ figures }: { figures: [label: string, value: string | number][] }) {
  return (
    <dl class="desk-figures">
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Tabs({ label, tabs }: { label: string; tabs: [...Link, isCurrent: boolean][] }) {
  return (
    <nav class="desk-tabs" aria-label={label}>
      {tabs.map(([text, href, isCurrent]) => (
        <a key={href} href={href} aria-current={isCurrent ? "page" : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}

/** The buttons that are seldom needed. */
export function Tools({ children }: { children: ComponentChildren }) {
  return <div class="desk-tools">{children}</div>;
}
