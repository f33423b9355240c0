import { channelPath, type Pipeline } from '@shared/pipelines/pipeline';
import { counted } from '@shared/wording';
import { Fact, Facts } from '../components/Facts';
import { Copyable } from '../settings/Copyable';
import { listeningExample, sendingExample } from './examples';
import classes from './pipelines.module.css';

export function Addresses({ pipeline, url }: { pipeline: Pipeline; url: string }) {
  const { name, schema, source, sink, requestIdField, listeners } = pipeline;
  const addresses = [
    { label: 'Requests', method: 'POST', name: requestIdField && name, note: `identified by ${requestIdField}` },
    { label: 'Source', method: 'POST', name: source, note: '' },
    { label: 'Sink', method: 'GET', name: sink, note: counted(listeners, 'listener') },
  ].flatMap((entry) => (entry.name ? [{ ...entry, address: `${url}${channelPath(entry.name)}/data` }] : []));
  return (
    <>
      <Facts>
        {addresses.map(({ label, method, address, note }) => (
          <Fact key={label} label={label}>
            <span className="code">
              {method} {address}
            </span>
            <span className="remark">{note}</span>
          </Fact>
        ))}
      </Facts>
      <details className={classes.examples}>
        <summary className="link">Try it with curl</summary>
        <p className="muted">
          Make an API key with the scope <span className="code">channels</span> in Settings, and put it in{' '}
          <span className="code">ASSAY_KEY</span>. Each address, without <span className="code">/data</span>, is also a
          Swagger page with its schema, which asks for a user's name and password.
        </p>
        {addresses.map(({ label, method, address }) => (
          <Copyable
            key={label}
            label={`${label} example`}
            text={method === 'GET' ? listeningExample(address) : sendingExample(address, schema)}
          />
        ))}
      </details>
    </>
  );
}
