import { Checkbox, Group, PasswordInput, TextInput } from '@mantine/core';
import { useState } from 'react';
import { FailureCallout } from '../components/Banner';
import { askToConfirm } from '../components/Confirmation';
import { DialogButton } from '../components/DialogButton';
import { FormDialog } from '../components/FormDialog';
import { LinkButton } from '../components/LinkButton';
import { Panel } from '../components/Panel';
import { useAnswer } from '../state/answers';
import { call } from '../transport';

type Closable = { onClose: () => void };

function PasswordField({ onChange, first }: { onChange: (password: string) => void; first?: boolean }) {
  return (
    <PasswordInput
      label="Password"
      size="xs"
      description="At least 8 characters"
      autoComplete="new-password"
      data-autofocus={first}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

function AddUser({ first, onClose }: Closable & { first: boolean }) {
  const [name, setName] = useState('');
  const [password, setPassword] = useState('');
  const [admin, setAdmin] = useState(first);
  const add = () => call('users.add', { name, password, role: admin ? 'admin' : 'member' });
  return (
    <FormDialog title="Add a user" action="Add" onSubmit={add} onClose={onClose}>
      <TextInput label="Name" data-autofocus value={name} onChange={({ target }) => setName(target.value)} />
      <PasswordField onChange={setPassword} />
      <Checkbox
        label="Admin"
        description={first ? 'The first user is always an admin' : 'May also change rules, users and API keys'}
        checked={admin}
        disabled={first}
        onChange={({ target }) => setAdmin(target.checked)}
      />
    </FormDialog>
  );
}

function NewPassword({ name, onClose }: Closable & { name: string }) {
  const [password, setPassword] = useState('');
  const change = () => call('users.setPassword', { name, password });
  return (
    <FormDialog title={`New password for ${name}`} action="Change" onSubmit={change} onClose={onClose}>
      <PasswordField first onChange={setPassword} />
    </FormDialog>
  );
}

const remove = (name: string) =>
  askToConfirm({
    title: `Remove ${name}?`,
    action: 'Remove',
    message: 'Their tokens stop working at once. Their datasets and API keys stay.',
    onConfirm: () => call('users.remove', { name }),
  });

export function UsersPanel() {
  const { value: users, failure } = useAnswer('users.list', {});
  const [resetting, setResetting] = useState<string>();
  const add = (
    <DialogButton dialog={(close) => <AddUser first={users?.length === 0} onClose={close} />}>Add a user</DialogButton>
  );
  return (
    <Panel title="Users" action={add}>
      <FailureCallout message={failure?.message} />
      {users?.length === 0 && <p className="muted">None yet. A script logs in with a user's name and password.</p>}
      <table className="table">
        <tbody>
          {users?.map(({ name, role }) => (
            <tr key={name}>
              <th className="wrap">{name}</th>
              <td className="muted">{role === 'admin' ? 'Admin' : 'Member'}</td>
              <td>
                <Group gap={16} justify="flex-end" wrap="nowrap">
                  <LinkButton onClick={() => setResetting(name)}>New password</LinkButton>
                  <LinkButton onClick={() => remove(name)}>Remove</LinkButton>
                </Group>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {resetting && <NewPassword name={resetting} onClose={() => setResetting(undefined)} />}
    </Panel>
  );
}
