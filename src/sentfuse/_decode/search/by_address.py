"""Lets compiled functions share a named tuple by its address.

Numba passes a tuple as all of its parts, seven words for each array. For the search's state that costs
about a third of the running time.
"""

from typing import TYPE_CHECKING, Any, TypeVar

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, models, register_model

_Fields = TypeVar("_Fields")


class _Borrowed(types.Type):
    def __init__(self, fields: Any) -> None:
        self.fields = fields
        super().__init__(name=f"Borrowed{fields.instance_class.__name__}")


@register_model(_Borrowed)
class _Address(models.PrimitiveModel):
    def __init__(self, manager: Any, borrowed: _Borrowed) -> None:
        super().__init__(manager, borrowed, manager.lookup(borrowed.fields).get_value_type().as_pointer())


@infer_getattr
class _FieldType(AttributeTemplate):
    key = _Borrowed

    def generic_resolve(self, borrowed: _Borrowed, name: str) -> Any:
        return borrowed.fields[borrowed.fields.fields.index(name)]


@lower_getattr_generic(_Borrowed)
def _load_field(context: Any, builder: Any, borrowed: _Borrowed, address: Any, name: str) -> Any:
    position = borrowed.fields.fields.index(name)
    field = builder.load(cgutils.gep_inbounds(builder, address, 0, position))
    if context.enable_nrt:
        context.nrt.incref(builder, borrowed.fields[position], field)
    return field


if TYPE_CHECKING:

    def borrow(fields: _Fields) -> _Fields: ...

else:

    @intrinsic
    def borrow(_typing_context, fields):
        """A view of the tuple, valid until the calling function returns or last uses the tuple."""

        def generate(_context, builder, _signature, arguments):
            return cgutils.alloca_once_value(builder, arguments[0])

        return _Borrowed(fields)(fields), generate
