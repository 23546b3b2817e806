"""A game as text: read it, write it, and give its verdict. Standard library only."""

from dicecup.record.model import Proof, Record
from dicecup.record.reader import read_record, read_records
from dicecup.record.verdicts import verdict
from dicecup.record.writer import write_record

__all__ = ["Proof", "Record", "read_record", "read_records", "verdict", "write_record"]
