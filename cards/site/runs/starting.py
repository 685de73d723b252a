"""Starting a run. Its first games show what it will cost, and a small one is played whole."""

from django.utils.crypto import salted_hmac

from cards import limits
from cards.engine import Setup
from cards.engine.reader.notes import NO_NOTES, Notes
from cards.models import ID_LENGTH, ID_LETTERS, Run, pack
from cards.simulation.execution.batch import Batch, games_to_play
from cards.site.addresses import address_key
from cards.site.sessions import SessionStore

from .admission import admit, wait_for_turn


def start_run(
    setup: Setup,
    games: int,
    session: SessionStore,
    address: str,
    form: str = "",
    notes: Notes = NO_NOTES,
) -> Run:
    """`form` is the sent form's fingerprint, if known. The same one twice starts only one run."""
    run = _begin(setup, games_to_play(setup, games))
    run.address = address_key(address)
    run.saved_notes = notes.save()
    if form:
        run.id = _id_for(form)
    with session.locked():
        wait_for_turn()
        if started := Run.objects.filter(id=run.id).first():
            # The second click threw away the first one's reply, and so a newcomer's session.
            session.setdefault("visitor", started.visitor)
            return started
        admit(run, session.get("visitor"))
        run.visitor = session.visitor()
        session.modified = True  # So that the list of recent runs lasts a year from this one.
        run.save(force_insert=True)
    return run


def _begin(setup: Setup, games: int) -> Run:
    """Play for a moment. The runner goes on with whatever remains."""
    batch = Batch(setup, games)
    for _ in batch.play_for(limits.INSTANT_SECONDS):
        is_judged = batch.tally.games >= limits.SAMPLE_GAMES or batch.work >= limits.SAMPLE_WORK
        if is_judged and batch.work_unsent > limits.INSTANT_WORK:
            break
    return Run(
        saved_setup=setup.save(),
        games=games,
        state=Run.State.DONE if batch.finished else Run.State.RUNNING,
        games_played=batch.tally.games,
        packed_tally=pack(batch.tally),
        work_per_game=batch.work_per_game,
    )


def _id_for(form: str) -> str:
    digest = salted_hmac("cards.runs.form", form, algorithm="sha256").digest()
    return "".join(ID_LETTERS[byte % len(ID_LETTERS)] for byte in digest[:ID_LENGTH])
