import { Checkbox, Stack, TextInput } from '@mantine/core';
import { scope, scopeMeanings, type ApiKey, type Scope } from '@shared/accounts/account';
import { useState } from 'react';
import { FailureCallout } from '../components/Banner';
import { askToConfirm } from '../components/Confirmation';
import { DialogButton } from '../components/DialogButton';
import { FormDialog } from '../components/FormDialog';
import { LinkButton } from '../components/LinkButton';
import { Panel } from '../components/Panel';
import { useAnswer } from '../state/answers';
import { call } from '../transport';
import { Copyable } from '../settings/Copyable';
import { curlExample } from '../settings/example';

type NewKey = ApiKey & { secret: string };

function CreateKey({ onCreate, onClose }: { onCreate: (key: NewKey) => void; onClose: () => void }) {
  const [name, setName] = useState('');
  const [scopes, setScopes] = useState<Scope[]>(['read']);
  const create = () => call('keys.create', { name, scopes }).then(onCreate);
  return (
    <FormDialog title="Create an API key" action="Create" onSubmit={create} onClose={onClose}>
      <TextInput
        label="Name"
        description="Its jobs are recorded under this name"
        data-autofocus
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <Checkbox.Group label="Scopes" value={scopes} onChange={setScopes}>
        <Stack gap={8} mt={8}>
          {scope.options.map((each) => (
            <Checkbox key={each} value={each} label={each} description={scopeMeanings[each]} />
          ))}
        </Stack>
      </Checkbox.Group>
    </FormDialog>
  );
}

const revoke = ({ id, name }: ApiKey) =>
  askToConfirm({
    title: `Revoke ${name}?`,
    action: 'Revoke',
    message: 'Scripts that use this key are refused from now on.',
    onConfirm: () => call('keys.revoke', { keyId: id }),
  });

export function KeysPanel({ url }: { url?: string }) {
  const { value: keys, failure } = useAnswer('keys.list', {});

  const [created, setCreated] = useState<NewKey>();

  const create = (
    <DialogButton dialog={(close) => <CreateKey onCreate={setCreated} onClose={close} />}>Create a key</DialogButton>
  );
  return (
    <Panel title="API keys" action={create}>
      <FailureCallout message={failure?.message} />
      {keys?.length === 0 && <p className="muted">None yet. A key needs no login, and allows only its scopes.</p>}
      <table className="table">
        <tbody>
          {keys?.map((key) => (
            <tr key={key.id}>
              <th className="wrap">{key.name}</th>
              <td className="code muted">…{key.ending}</td>
              <td className="muted">{key.scopes.join(', ')}</td>
              <td className="figure">
                <LinkButton onClick={() => revoke(key)}>Revoke</LinkButton>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {created && keys?.some(({ id }) => id === created.id) && (
        <Stack gap={8} mt={12}>
          <p>Copy the key for {created.name} now. It will not be shown again.</p>
          <Copyable label="New key" text={created.secret} />
          {url && created.scopes.includes('read') && (
            <Copyable label="Example with the new key" text={curlExample(url, created.secret)} />
          )}
        </Stack>
      )}
    </Panel>
  );
}
